//! What the pages in `web/` call.
