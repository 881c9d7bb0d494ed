//! The studio's web server. It has two addresses: `/` is the page, which holds no secret, and
//! `/file` is the document.
//!
//! Any page in the browser can send requests to a local port. So the document needs a key, which
//! only the address that plus4 prints has, and no answer allows another origin to read it. The
//! Host header must be ours, since a hostile site can point its own name at this computer.

use std::io::{Cursor, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use base64::prelude::*;
use tiny_http::{Header, Method, Request};

use super::document::{Document, Version};

/// A browser keeps drafts by port, so the same one is used whenever it can be.
const USUAL_PORT: u16 = 7501;
/// The most that plus4 reads back.
const LARGEST_SAVE: usize = 4 << 20;
/// tiny_http sets aside memory for the rest of a body that is refused.
const LARGEST_REFUSAL: usize = 1 << 30;

type Response = tiny_http::Response<Cursor<Vec<u8>>>;
/// An HTTP status, and what to tell the user.
type Refusal = (u16, String);

pub struct Server {
    http: tiny_http::Server,
    port: u16,
    page: String,
    key: String,
    document: Option<Mutex<Document>>,
}

impl Server {
    pub fn bind(port: Option<u16>, page: String, document: Option<Document>) -> Result<Self> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port).with_context(|| format!("cannot serve on port {port}"))?,
            None => listen(USUAL_PORT).or_else(|_| listen(0)).context("cannot serve")?,
        };
        let mut secret = [0; 24];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a key: {error}"))?;
        Ok(Self {
            port: listener.local_addr()?.port(),
            http: tiny_http::Server::from_listener(listener, None)
                .map_err(|error| anyhow!(error))?,
            page,
            key: BASE64_URL_SAFE_NO_PAD.encode(secret),
            document: document.map(Mutex::new),
        })
    }

    /// The key is in the fragment, which a browser sends nowhere.
    pub fn address(&self) -> String {
        let key = self.document.as_ref().map(|_| format!("#key={}", self.key));
        format!("http://127.0.0.1:{}/{}", self.port, key.unwrap_or_default())
    }

    pub fn run(&self) {
        std::thread::scope(|scope| {
            for request in self.http.incoming_requests() {
                scope.spawn(|| self.respond(request));
            }
        });
    }

    fn respond(&self, mut request: Request) {
        if request.body_length() > Some(LARGEST_REFUSAL) {
            return std::mem::forget(request);
        }
        let response = self.answer(&mut request).unwrap_or_else(|(status, message)| {
            Response::from_string(message).with_status_code(status)
        });
        let guards = [
            ("Cache-Control", "no-store"),
            ("Content-Security-Policy", "frame-ancestors 'none'"),
            ("Cross-Origin-Opener-Policy", "same-origin"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
        ];
        // A browser that has hung up needs no answer.
        let _ = request.respond(with_headers(response, &guards));
    }

    fn answer(&self, request: &mut Request) -> Result<Response, Refusal> {
        if !self.is_from_here(request) {
            return Err((403, "The studio answers only its own page.".into()));
        }
        let method = request.method().clone();
        match (method, request.url().split('?').next(), &self.document) {
            (Method::Get, Some("/"), _) => {
                let page = Response::from_data(self.page.as_bytes());
                Ok(with_headers(page, &[("Content-Type", "text/html; charset=utf-8")]))
            }
            (_, Some("/file"), _) if !self.has_key(request) => {
                Err((403, "This tab is of an earlier `plus4 studio`; open the new address.".into()))
            }
            (Method::Get, Some("/file"), Some(document)) => {
                let version = lock(document).read().map_err(failure)?;
                Ok(described(Response::from_data(&version.bytes[..]), &version))
            }
            (Method::Put, Some("/file"), Some(document)) => save(request, document),
            _ => Err((404, "There is nothing here.".into())),
        }
    }

    fn is_from_here(&self, request: &Request) -> bool {
        let is_ours = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port)
        };
        let origin = header(request, "Origin");
        header(request, "Host").is_some_and(is_ours)
            && origin.is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
    }

    fn has_key(&self, request: &Request) -> bool {
        header(request, "Authorization").and_then(|it| it.strip_prefix("Bearer "))
            == Some(&self.key)
    }
}

fn save(request: &mut Request, document: &Mutex<Document>) -> Result<Response, Refusal> {
    let length = request.body_length().filter(|&length| length <= LARGEST_SAVE);
    let length = length.ok_or((413, "The text is over 4 MiB.".into()))?;
    let mut text = String::new();
    if request.as_reader().take(length as u64).read_to_string(&mut text).ok() != Some(length) {
        return Err((400, "The text did not arrive whole.".into()));
    }
    let document = lock(document);
    let old = document.read().map_err(failure)?;
    if header(request, "If-Match") != Some(&old.tag()) {
        return Err((412, "The file has changed.".into()));
    }
    if !old.is_writable {
        return Err((403, "The file is read-only, or no text.".into()));
    }
    let new = document.replace(&old, &text).map_err(failure)?;
    Ok(described(Response::from_string(""), &new))
}

fn lock(document: &Mutex<Document>) -> std::sync::MutexGuard<'_, Document> {
    document.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn failure(error: anyhow::Error) -> Refusal {
    (500, format!("{error:#}."))
}

/// A header holds only ASCII, so the name goes in base 64.
fn described(response: Response, version: &Version) -> Response {
    let (name, writable) = (BASE64_STANDARD.encode(&version.name), version.is_writable.to_string());
    let headers = [("ETag", &*version.tag()), ("Plus4-Name", &name), ("Plus4-Writable", &writable)];
    with_headers(response, &headers)
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|it| it.value.as_str())
}

fn with_headers(response: Response, headers: &[(&str, &str)]) -> Response {
    let headers = headers.iter().filter_map(|&(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(response, Response::with_header)
}
