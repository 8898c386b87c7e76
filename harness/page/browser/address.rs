//! Where a page is loaded from, and what else it may load.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

/// No such host can exist. Its requests are answered from the page's folder.
const ORIGIN: &str = "https://page.invalid/";

pub struct Address {
    pub url: String,
    /// The folder whose files the page may load; a self-contained page has none.
    folder: Option<PathBuf>,
}

impl Address {
    /// A page that must work from `file://`, and make no request.
    pub fn self_contained(file: &Path) -> Self {
        Self {
            url: format!("file://{}", encoded(file.as_os_str().as_encoded_bytes())),
            folder: None,
        }
    }

    /// Anyone's page. It is served rather than opened, so that modules and `fetch` work, and so that
    /// it can read no file outside its folder.
    pub fn served(file: &Path) -> Result<Self> {
        let found =
            file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        ensure!(
            found.is_file(),
            "{} is not a file; name the page itself, such as index.html",
            file.display()
        );
        let name = found.file_name().unwrap_or_default().as_encoded_bytes();
        Ok(Self {
            url: format!("{ORIGIN}{}", encoded(name)),
            folder: found.parent().map(Path::to_owned),
        })
    }

    /// The command that answers a paused request, or `None` if the page may make no such request.
    pub fn answer(&self, request: &Value) -> Option<(&'static str, Value)> {
        let (id, url) = (&request["requestId"], request["request"]["url"].as_str()?);
        let Some(folder) = &self.folder else {
            return (url == self.url)
                .then(|| ("Fetch.continueRequest", json!({ "requestId": id })));
        };
        let path = url.strip_prefix(ORIGIN).and_then(|path| path.split(['?', '#']).next());
        let file = path.and_then(|path| folder.join(decoded(path)).canonicalize().ok());
        let Some((file, body)) = file
            .filter(|file| file.starts_with(folder) && file.is_file())
            .and_then(|file| Some((file.clone(), fs::read(file).ok()?)))
        else {
            return Some((
                "Fetch.failRequest",
                json!({ "requestId": id, "errorReason": "BlockedByClient" }),
            ));
        };
        let kind = match file.extension().and_then(|extension| extension.to_str()) {
            _ if url == self.url => "text/html",
            Some("js" | "mjs") => "text/javascript",
            Some("css") => "text/css",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        let is_text = kind.starts_with("text") && str::from_utf8(&body).is_ok();
        let header = json!({ "name": "Content-Type", "value": format!("{kind}{}", if is_text { ";charset=utf-8" } else { "" }) });
        let response = json!({ "requestId": id, "responseCode": 200, "responseHeaders": [header], "body": BASE64_STANDARD.encode(body) });
        Some(("Fetch.fulfillRequest", response))
    }
}

fn encoded(path: &[u8]) -> String {
    let encode = |&byte: &u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-._".contains(&byte) => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    path.iter().map(encode).collect()
}

fn decoded(path: &str) -> String {
    let mut pieces = path.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
