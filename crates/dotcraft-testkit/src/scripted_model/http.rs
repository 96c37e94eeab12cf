//! The two routes of the OpenAI API that DotCraft calls.

use std::sync::Arc;

use dotcraft_transport::{DEFAULT_MAX_MESSAGE, decode};
use futures_util::{StreamExt, stream};
use http_body_util::{BodyExt, Limited, StreamBody};
use hyper::{
    Request, StatusCode,
    body::{Frame, Incoming},
};
use serde_json::{Value, json};
use tokio::net::TcpStream;

use super::router::Router;
use crate::{
    chat::{ModelRequest, Output},
    http::{HttpResponse, create_json_response, create_response, serve_requests},
};

/// The id of the one model.
pub(super) const MODEL_ID: &str = "scripted-1";
/// The length to which the server cuts a title.
const MAX_TITLE_LENGTH: usize = 36;

pub(super) async fn serve_connection(router: Arc<Router>, stream: TcpStream) {
    serve_requests(stream, true, |request| handle_request(&router, request)).await;
}

async fn handle_request(router: &Arc<Router>, request: Request<Incoming>) -> HttpResponse {
    let (head, body) = request.into_parts();
    match (head.method.as_str(), head.uri.path()) {
        ("GET", "/v1/models") => {
            let model = json!({ "id": MODEL_ID, "object": "model", "created": 1, "owned_by": "dotcraft-testkit" });
            create_json_response(
                StatusCode::OK,
                &json!({ "object": "list", "data": [model] }),
            )
        }
        ("POST", "/v1/chat/completions") => match read_request(body).await {
            Ok(request) if request.json()["stream"] == true => stream_turn(router, request).await,
            Ok(request) => answer_server_request(&request),
            Err(message) => create_error_response(StatusCode::BAD_REQUEST, &message),
        },
        (method, path) => create_error_response(
            StatusCode::NOT_FOUND,
            &format!("no route for {method} {path}"),
        ),
    }
}

async fn read_request(body: Incoming) -> Result<ModelRequest, String> {
    let body = Limited::new(body, DEFAULT_MAX_MESSAGE).collect().await;
    let body = body
        .map_err(|cause| format!("cannot read the body: {cause}"))?
        .to_bytes();
    let json: Value = decode(&body).map_err(|cause| format!("the body is not JSON: {cause}"))?;
    match json["messages"].is_array() {
        true => Ok(ModelRequest::new(json)),
        false => Err("`messages` must be an array".to_owned()),
    }
}

/// The server streams every step of a turn. It does not stream its requests for a title or a summary.
fn answer_server_request(request: &ModelRequest) -> HttpResponse {
    let content = match request.json()["response_format"]["json_schema"]["name"].as_str() {
        // The input as the title, so that a thread has the name that it has on the fake.
        Some("thread_title") => {
            let prompt = request.inputs().concat();
            let input = prompt
                .split_once("User prompt:\n")
                .map_or(&*prompt, |(_, input)| input);
            json!({ "title": String::from_iter(input.chars().take(MAX_TITLE_LENGTH)) }).to_string()
        }
        _ => "A summary by the scripted model.".to_owned(),
    };
    let choice = json!({ "index": 0, "message": { "role": "assistant", "content": content }, "finish_reason": "stop" });
    let mut completion = create_completion(request, "chat.completion", json!([choice]));
    completion["usage"] = create_usage(0, 0);
    create_json_response(StatusCode::OK, &completion)
}

async fn stream_turn(router: &Arc<Router>, request: ModelRequest) -> HttpResponse {
    let mut receiver = router.route_request(request.clone());
    let activity = router.activity.clone();
    let mut encoder = StreamEncoder {
        request,
        has_role: false,
        input_tokens: 0,
        output_tokens: 0,
    };
    // The status waits for the first content, since a failure before that is an HTTP error.
    let first = loop {
        let output = receiver.recv().await;
        activity.record_message();
        match output {
            Some(Output::Fail(message)) => {
                return create_error_response(StatusCode::BAD_REQUEST, &message);
            }
            None => return create_error_response(StatusCode::BAD_REQUEST, "the turn has ended"),
            Some(usage @ Output::Usage { .. }) => drop(encoder.encode_output(usage)),
            Some(output) => break output,
        }
    };
    let outputs = stream::iter([first]).chain(stream::poll_fn(move |cx| receiver.poll_recv(cx)));
    let outputs = outputs.inspect(move |_| activity.record_message());
    let frames = outputs.map(move |output| Ok(Frame::data(encoder.encode_output(output).into())));
    create_response("text/event-stream", StreamBody::new(frames))
}

struct StreamEncoder {
    request: ModelRequest,
    has_role: bool,
    input_tokens: i64,
    output_tokens: i64,
}

impl StreamEncoder {
    /// Returns the server-sent events for `output`.
    fn encode_output(&mut self, output: Output) -> String {
        match output {
            Output::Text(text) => self.encode_delta(json!({ "content": text }), None),
            Output::Reasoning(text) => {
                self.encode_delta(json!({ "reasoning_content": text }), None)
            }
            Output::Usage {
                input_tokens,
                output_tokens,
            } => {
                self.input_tokens = self.input_tokens.saturating_add(input_tokens);
                self.output_tokens = self.output_tokens.saturating_add(output_tokens);
                String::new()
            }
            Output::Calls(calls) => {
                let calls = calls.iter().enumerate().map(|(index, call)| {
                    let function = json!({ "name": call.name, "arguments": call.arguments.to_string() });
                    json!({ "index": index, "id": call.id, "type": "function", "function": function })
                });
                self.encode_delta(json!({ "tool_calls": Vec::from_iter(calls) }), None)
                    + &self.encode_end("tool_calls")
            }
            Output::Stop => self.encode_end("stop"),
            Output::Fail(message) => format!("data: {}\n\n", create_error(&message)),
        }
    }

    fn encode_delta(&mut self, mut delta: Value, finish_reason: Option<&str>) -> String {
        if !std::mem::replace(&mut self.has_role, true) {
            delta["role"] = json!("assistant");
        }
        let choices = json!([{ "index": 0, "delta": delta, "finish_reason": finish_reason }]);
        format!(
            "data: {}\n\n",
            create_completion(&self.request, "chat.completion.chunk", choices)
        )
    }

    fn encode_end(&mut self, finish_reason: &str) -> String {
        let mut usage = create_completion(&self.request, "chat.completion.chunk", json!([]));
        usage["usage"] = create_usage(self.input_tokens, self.output_tokens);
        let finish = self.encode_delta(json!({}), Some(finish_reason));
        format!("{finish}data: {usage}\n\ndata: [DONE]\n\n")
    }
}

fn create_completion(request: &ModelRequest, object: &str, choices: Value) -> Value {
    // The server groups updates into messages by this id, so each step of a thread has its own.
    let id = format!(
        "chatcmpl-{}",
        request.json()["messages"].as_array().map_or(0, Vec::len)
    );
    let model = request.json()["model"].as_str().unwrap_or(MODEL_ID);
    json!({ "id": id, "object": object, "created": 1, "model": model, "choices": choices })
}

fn create_usage(input_tokens: i64, output_tokens: i64) -> Value {
    let total_tokens = input_tokens.saturating_add(output_tokens);
    json!({ "prompt_tokens": input_tokens, "completion_tokens": output_tokens, "total_tokens": total_tokens })
}

fn create_error(message: &str) -> Value {
    json!({ "error": { "message": message, "type": "invalid_request_error", "param": null, "code": null } })
}

fn create_error_response(status: StatusCode, message: &str) -> HttpResponse {
    create_json_response(status, &create_error(message))
}
