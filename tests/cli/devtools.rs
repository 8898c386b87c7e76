//! A tab of headless Chromium, to use a page as a visitor would.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Tab {
    browser: Child,
    replies: BufReader<ChildStdout>,
    last_id: u64,
    session: Option<Value>,
    /// The address of each request that the tab has made.
    pub requests: Vec<String>,
    _profile: TempDir,
}

impl Tab {
    pub fn open(page: &Path) -> Self {
        let names =
            ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
        let program = env::var_os("CADDIE_BROWSER").filter(|name| !name.is_empty()).map(Into::into);
        let program = program.or_else(|| names.iter().find_map(|name| which::which(name).ok()));
        let profile = TempDir::new().unwrap();
        // Chromium reads the protocol from descriptor 3 and writes it to 4.
        let mut browser = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 >/dev/null 2>&1"#])
            .arg(program.expect("the tests need Chromium"))
            .args(["--headless", "--no-sandbox", "--remote-debugging-pipe", "--disable-gpu"])
            .args([
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                // The browser's own pages would cost more than most tests do.
                "--disable-features=PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
                "--no-startup-window",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
            ])
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(browser.stdout.take().unwrap());
        let mut tab = Self {
            browser,
            replies,
            last_id: 0,
            session: None,
            requests: Vec::new(),
            _profile: profile,
        };
        tab.open_another(page);
        tab
    }

    /// Goes on in a new tab of the same browser, and gives what `go_back_to` takes.
    pub fn open_another(&mut self, page: &Path) -> Option<Value> {
        let earlier = self.session.take();
        let target = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = self.call(
            "Target.attachToTarget",
            json!({"targetId": target["targetId"], "flatten": true}),
        );
        self.session = Some(attached["sessionId"].clone());
        self.call("Network.enable", json!({}));
        self.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        self.visit(page);
        earlier
    }

    /// Gives the tab that it leaves.
    pub fn go_back_to(&mut self, tab: Option<Value>) -> Option<Value> {
        std::mem::replace(&mut self.session, tab)
    }

    pub fn reload(&mut self) {
        self.evaluate("window.isLeft = true");
        self.call("Page.reload", json!({}));
        self.wait_for("!window.isLeft && document.readyState == 'complete'");
    }

    pub fn visit(&mut self, page: &Path) {
        self.evaluate("window.isLeft = true");
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        self.wait_for("!window.isLeft && document.readyState == 'complete'");
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.try_call(method, parameters).unwrap_or_else(|error| panic!("{method}: {error}"))
    }

    fn try_call(&mut self, method: &str, parameters: Value) -> Result<Value, Value> {
        self.last_id += 1;
        let mut message = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        write!(self.browser.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "the browser has gone");
            let reply: Value = serde_json::from_slice(&bytes).unwrap();
            assert_ne!(reply["method"], "Inspector.targetCrashed");
            if reply["method"] == "Network.requestWillBeSent" {
                self.requests.push(reply["params"]["request"]["url"].as_str().unwrap().into());
            }
            if reply["id"] == self.last_id {
                return reply.get("result").cloned().ok_or_else(|| reply["error"].clone());
            }
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        self.try_evaluate(script).unwrap_or_else(|error| panic!("{script}: {error}"))
    }

    /// An error means that the browser had no page to ask, as when the tab is between two.
    fn try_evaluate(&mut self, script: &str) -> Result<Value, Value> {
        let parameters = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let result = self.try_call("Runtime.evaluate", parameters)?;
        assert!(result.get("exceptionDetails").is_none(), "{script}: {result}");
        Ok(result["result"]["value"].clone())
    }

    /// The first value of `script` that is truthy, in this page or in one that the tab goes on to.
    /// Only a page that is broken takes the ten minutes.
    pub fn wait_for(&mut self, script: &str) -> Value {
        let mut answer = Ok(Value::Null);
        for _ in 0..12_000 {
            answer = self.try_evaluate(&format!("({script}) || null"));
            match answer {
                Ok(value) if !value.is_null() => return value,
                _ => thread::sleep(Duration::from_millis(50)),
            }
        }
        panic!("never true: {script}\nthe last answer: {answer:?}");
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.evaluate(&format!("document.querySelector({selector:?}).innerText"));
        text.as_str().unwrap().into()
    }

    /// Clicks the middle of an element with the mouse.
    pub fn click(&mut self, selector: &str) {
        let middle = self.evaluate(&format!(
            "(element => {{
                element.scrollIntoView({{block: 'center'}});
                const box = element.getClientRects()[0];
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})(document.querySelector({selector:?}))"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Of the processes that run pages: the processor time so far, and the largest one's megabytes.
    pub fn load_of_pages(&mut self) -> (f64, usize) {
        let session = self.session.take();
        let listing = self.call("SystemInfo.getProcessInfo", json!({}));
        self.session = session;
        let (mut seconds, mut kilobytes) = (0.0, 0);
        for process in
            listing["processInfo"].as_array().unwrap().iter().filter(|it| it["type"] == "renderer")
        {
            seconds += process["cpuTime"].as_f64().unwrap();
            let ps =
                Command::new("ps").args(["-o", "rss=", "-p", &process["id"].to_string()]).output();
            let resident = String::from_utf8(ps.unwrap().stdout).unwrap();
            kilobytes = kilobytes.max(resident.trim().parse().unwrap_or(0));
        }
        (seconds, kilobytes / 1024)
    }

    /// Sets the width of the screen, and one media feature such as `prefers-color-scheme`.
    pub fn emulate(&mut self, width: u32, feature: &str, value: &str) {
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": feature, "value": value}]}),
        );
    }
}

impl Drop for Tab {
    /// The browser exits when its pipe closes.
    fn drop(&mut self) {
        self.browser.wait().ok();
    }
}
