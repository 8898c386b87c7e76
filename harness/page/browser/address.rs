//! Where a page is loaded from, and what else it may load.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::protocol::{Call, Header};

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

    /// The call that answers a request for `url`, or `None` if the page may make no such request.
    pub fn answer<'a>(&self, request_id: &'a str, url: &str) -> Option<Call<'a>> {
        let Some(folder) = &self.folder else {
            return (url == self.url).then_some(Call::ContinueRequest { request_id });
        };
        let Some((file, body)) = read_within(folder, url) else {
            return Some(blocked(request_id));
        };
        let kind = match file.extension().and_then(|extension| extension.to_str()) {
            _ if url == self.url => "text/html",
            Some("js" | "mjs") => "text/javascript",
            Some("css") => "text/css",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        let is_text = kind.starts_with("text") && str::from_utf8(&body).is_ok();
        let value = format!("{kind}{}", if is_text { ";charset=utf-8" } else { "" });
        Some(Call::FulfilRequest {
            request_id,
            response_code: 200,
            response_headers: vec![Header { name: "Content-Type", value }],
            body: BASE64_STANDARD.encode(body),
        })
    }
}

pub fn blocked(request_id: &str) -> Call<'_> {
    Call::FailRequest { request_id, error_reason: "BlockedByClient" }
}

/// The file that `url` names and its contents, if that is in `folder` or below.
fn read_within(folder: &Path, url: &str) -> Option<(PathBuf, Vec<u8>)> {
    let path = url.strip_prefix(ORIGIN)?.split(['?', '#']).next()?;
    let file = folder.join(&*percent_decode_str(path).decode_utf8_lossy()).canonicalize().ok()?;
    if !file.starts_with(folder) || !file.is_file() {
        return None;
    }
    let body = fs::read(&file).ok()?;
    Some((file, body))
}

fn encoded(path: &[u8]) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');
    percent_encode(path, ESCAPED).to_string()
}
