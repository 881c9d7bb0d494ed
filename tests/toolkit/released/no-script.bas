10 print"{purple}no script"
