//! The few messages of Chromium's DevTools protocol that caddie sends and reads.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize)]
#[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
pub enum Call<'a> {
    #[serde(rename = "Target.createBrowserContext")]
    CreateBrowserContext {},
    #[serde(rename = "Target.createTarget")]
    CreateTarget { url: &'a str, browser_context_id: &'a str, hidden: bool, background: bool },
    #[serde(rename = "Target.attachToTarget")]
    AttachToTarget { target_id: &'a str, flatten: bool },
    #[serde(rename = "Emulation.setDeviceMetricsOverride")]
    SetScreen { width: u32, height: u32, device_scale_factor: u32, mobile: bool },
    #[serde(rename = "Page.enable")]
    EnablePage {},
    #[serde(rename = "Runtime.enable")]
    EnableRuntime {},
    #[serde(rename = "Inspector.enable")]
    EnableInspector {},
    #[serde(rename = "Fetch.enable")]
    EnableFetch {},
    #[serde(rename = "Runtime.addBinding")]
    AddBinding {
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        execution_context_name: Option<&'a str>,
    },
    #[serde(rename = "Page.addScriptToEvaluateOnNewDocument")]
    AddStartScript {
        source: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        world_name: Option<&'a str>,
    },
    #[serde(rename = "Storage.clearDataForOrigin")]
    ClearStorage { origin: &'a str, storage_types: &'a str },
    #[serde(rename = "Page.navigate")]
    Navigate { url: &'a str },
    #[serde(rename = "Runtime.evaluate")]
    Evaluate {
        expression: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        context_id: Option<u64>,
        await_promise: bool,
    },
    #[serde(rename = "Page.handleJavaScriptDialog")]
    CloseDialog { accept: bool },

    #[serde(rename = "Fetch.failRequest")]
    FailRequest { request_id: &'a str, error_reason: &'a str },
    #[serde(rename = "Fetch.fulfillRequest")]
    FulfilRequest {
        request_id: &'a str,
        response_code: u16,
        response_headers: Vec<Header>,
        body: String,
    },
}

#[derive(Serialize)]
pub struct Header {
    pub name: &'static str,
    pub value: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outgoing<'a> {
    pub id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<&'a str>,
    #[serde(flatten)]
    pub call: &'a Call<'a>,
}

/// A message that is neither of these does not parse, and is of no interest.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Incoming {
    /// Without a result, the call has failed.
    Reply {
        id: u64,
        result: Option<Reply>,
    },
    Event(Event),
}

/// The result of any call. Each fills the fields that it has.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Reply {
    pub browser_context_id: String,
    pub target_id: String,
    pub session_id: String,
    pub result: RemoteObject,
    /// Why a navigation failed.
    pub error_text: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
pub enum Event {
    #[serde(rename = "Page.loadEventFired")]
    Loaded {},
    #[serde(rename = "Inspector.targetCrashed")]
    Crashed {},
    #[serde(rename = "Runtime.executionContextCreated")]
    ContextCreated { context: ExecutionContext },
    #[serde(rename = "Runtime.bindingCalled")]
    BindingCalled { payload: String },
    #[serde(rename = "Runtime.consoleAPICalled")]
    Logged { args: Vec<RemoteObject> },
    #[serde(rename = "Runtime.exceptionThrown")]
    Thrown { exception_details: Exception },
    #[serde(rename = "Page.javascriptDialogOpening")]
    DialogOpened { message: String },
    #[serde(rename = "Fetch.requestPaused")]
    Requested { request_id: String, request: HttpRequest },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ExecutionContext {
    pub id: u64,
    pub name: String,
    pub aux_data: ContextPlace,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ContextPlace {
    pub frame_id: String,
}

#[derive(Deserialize)]
pub struct HttpRequest {
    pub url: String,
}

/// A JavaScript value: the value itself if it is a primitive.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RemoteObject {
    pub value: Value,
    pub description: Option<String>,
}

impl RemoteObject {
    pub fn text(&self) -> String {
        match (&self.description, &self.value) {
            (_, Value::String(text)) | (Some(text), _) => text.clone(),
            (None, value) => value.to_string(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exception {
    pub text: String,
    pub url: Option<String>,
    /// From 0.
    pub line_number: u64,
    pub exception: RemoteObject,
}
