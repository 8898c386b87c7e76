//! Where a page is loaded from, and what else it may load.
//!
//! Every page is served through the protocol. The browser may not see caddie's files, as a snap's
//! does not, and the page must read none but its own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::protocol::{Call, Header};
use crate::support::files;

/// No such host can exist. Its requests are answered from the page's folder.
const ORIGIN: &str = "https://page.invalid/";

pub struct Address {
    pub url: String,
    contents: Contents,
}

enum Contents {
    /// A page that may make no request.
    SelfContained(String),
    /// The folder whose files the page may load.
    Folder(PathBuf),
}

impl Address {
    pub fn self_contained(html: &str) -> Self {
        Self { url: format!("{ORIGIN}page.html"), contents: Contents::SelfContained(html.into()) }
    }

    /// Anyone's page.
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
            contents: Contents::Folder(files::folder_of(&found).to_owned()),
        })
    }

    /// The call that answers a request for `url`, or `None` if the page may make no such request.
    pub fn answer<'a>(&self, request_id: &'a str, url: &str) -> Option<Call<'a>> {
        let found = match &self.contents {
            Contents::Folder(folder) => read_within(folder, url),
            Contents::SelfContained(html) if url == self.url => {
                Some((PathBuf::new(), html.clone().into()))
            }
            // The browser asks for this by itself.
            Contents::SelfContained(_) if url == format!("{ORIGIN}favicon.ico") => None,
            Contents::SelfContained(_) => return None,
        };
        let Some((file, body)) = found else { return Some(blocked(request_id)) };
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
