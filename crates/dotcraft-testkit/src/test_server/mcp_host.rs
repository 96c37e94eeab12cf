//! Serves an [`McpServer`] to a real server, over MCP's Streamable HTTP transport on loopback.

use std::{any::Any, collections::HashMap, io, net::Ipv4Addr, sync::Arc};

use dotcraft_transport::{DEFAULT_MAX_MESSAGE, decode};
use dotcraft_wire::{McpServerElicitationRequestParams, McpServerElicitationResponse, ThreadId};
use futures_util::{StreamExt, future::BoxFuture, stream};
use http_body_util::{BodyExt, Limited, StreamBody};
use hyper::{
    Method, Request, StatusCode,
    body::{Frame, Incoming},
};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{mpsc, oneshot},
};

use crate::{
    ElicitationUnavailable, McpCall, McpServer,
    http::{
        HttpResponse, create_empty_response, create_json_response, create_response, serve_requests,
    },
    mcp::{McpHost, PROTOCOL_VERSION},
    server::listen::accept_loop,
    state::Shared,
};

struct Host {
    server: McpServer,
    shared: Arc<Shared>,
    /// The receivers of the responses to `elicitation/create`, by request id.
    elicitations: Mutex<HashMap<u64, oneshot::Sender<Value>>>,
}

/// The event stream of one `tools/call`.
struct CallStream {
    host: Arc<Host>,
    messages: mpsc::UnboundedSender<Value>,
}

/// Returns the URL, and the future that serves it.
pub(super) async fn listen(
    server: McpServer,
    shared: Arc<Shared>,
) -> io::Result<(String, impl Future<Output = ()> + Send)> {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let url = format!("http://{}/mcp", socket.local_addr()?);
    let host = Arc::new(Host {
        server,
        shared,
        elicitations: Mutex::default(),
    });
    Ok((
        url,
        accept_loop(socket, move |stream| serve_connection(host.clone(), stream)),
    ))
}

async fn serve_connection(host: Arc<Host>, stream: TcpStream) {
    serve_requests(stream, true, |request| host.handle_request(request)).await;
}

fn create_message(id: &Value, outcome: Result<Value, (i32, &str)>) -> Value {
    match outcome {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err((code, message)) => {
            json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
        }
    }
}

impl Host {
    async fn handle_request(self: &Arc<Self>, request: Request<Incoming>) -> HttpResponse {
        if request.method() != Method::POST {
            return create_empty_response(StatusCode::METHOD_NOT_ALLOWED);
        }
        let body = Limited::new(request.into_body(), DEFAULT_MAX_MESSAGE)
            .collect()
            .await
            .ok();
        let Some(message) = body.and_then(|body| decode::<Value>(&body.to_bytes()).ok()) else {
            return create_empty_response(StatusCode::BAD_REQUEST);
        };
        match (message["method"].as_str(), message.get("id")) {
            (Some("tools/call"), Some(id)) => self.call_tool(id.clone(), &message["params"]),
            (Some(method), Some(id)) => create_json_response(
                StatusCode::OK,
                &create_message(id, self.respond(method, &message["params"])),
            ),
            (method, id) => {
                let id = id.and_then(Value::as_u64).filter(|_| method.is_none());
                if let Some(sender) = id.and_then(|id| self.elicitations.lock().remove(&id)) {
                    let _ = sender.send(message["result"].clone());
                }
                create_empty_response(StatusCode::ACCEPTED)
            }
        }
    }

    fn respond(&self, method: &str, params: &Value) -> Result<Value, (i32, &str)> {
        let server = &self.server;
        Ok(match method {
            "initialize" => json!({
                "protocolVersion": params["protocolVersion"].as_str().unwrap_or(PROTOCOL_VERSION).min(PROTOCOL_VERSION),
                "capabilities": { "resources": {}, "tools": {} },
                "serverInfo": { "name": server.name, "version": "1.0.0" },
            }),
            "ping" => json!({}),
            "tools/list" => {
                let tools = server.tools.iter().map(|(name, (tool, _))| {
                    let mut tool = json!(tool);
                    tool["annotations"] =
                        json!({ "readOnlyHint": server.read_only_tools.contains(name) });
                    tool
                });
                json!({ "tools": Vec::from_iter(tools) })
            }
            "resources/list" => {
                let resources = server
                    .resources
                    .keys()
                    .map(|uri| json!({ "uri": uri, "name": uri }));
                json!({ "resources": Vec::from_iter(resources) })
            }
            "resources/templates/list" => json!({ "resourceTemplates": [] }),
            "resources/read" => match server
                .resources
                .get(params["uri"].as_str().unwrap_or_default())
            {
                Some(contents @ Value::Array(_)) => json!({ "contents": contents }),
                Some(content) => json!({ "contents": [content] }),
                None => return Err((-32002, "Resource not found")),
            },
            _ => return Err((-32601, "Method not found")),
        })
    }

    /// Responds with an event stream, which has the tool's elicitations and then its result.
    fn call_tool(self: &Arc<Self>, id: Value, params: &Value) -> HttpResponse {
        let name = params["name"].as_str().unwrap_or_default().to_owned();
        let Some((_, handler)) = self.server.tools.get(&name).cloned() else {
            return create_json_response(
                StatusCode::OK,
                &create_message(&id, Err((-32602, "Unknown tool"))),
            );
        };
        let (messages, mut receiver) = mpsc::unbounded_channel();
        let call = McpCall {
            shared: Arc::new(CallStream {
                host: self.clone(),
                messages: messages.clone(),
            }),
            server: self.server.name.clone(),
            thread: "".into(),
            turn: None,
            arguments: params
                .get("arguments")
                .cloned()
                .unwrap_or_else(|| json!({})),
        };
        tokio::spawn(async move {
            let mut result = call.invoke_handler(&name, handler).await;
            let outcome = if result == McpCall::protocol_error() {
                Err((-32603, "Internal error"))
            } else {
                result.content.get_or_insert_with(|| json!([]));
                Ok(json!(result))
            };
            let _ = messages.send(create_message(&id, outcome));
        });
        let events = stream::poll_fn(move |cx| receiver.poll_recv(cx)).map(|message| {
            Ok(Frame::data(
                format!("event: message\ndata: {message}\n\n").into(),
            ))
        });
        create_response("text/event-stream", StreamBody::new(events))
    }
}

impl McpHost for CallStream {
    fn elicit<'a>(
        &'a self,
        _: &'a ThreadId,
        mut params: McpServerElicitationRequestParams,
    ) -> BoxFuture<'a, Result<McpServerElicitationResponse, ElicitationUnavailable>> {
        let id = self
            .host
            .shared
            .update(|server_state| server_state.next_serial());
        let (sender, response) = oneshot::channel();
        self.host.elicitations.lock().insert(id, sender);
        params.server_name = None;
        let _ = self.messages.send(
            json!({ "jsonrpc": "2.0", "id": id, "method": "elicitation/create", "params": params }),
        );
        Box::pin(async {
            let result = response.await.ok().filter(Value::is_object);
            result
                .and_then(|it| serde_json::from_value(it).ok())
                .ok_or(ElicitationUnavailable)
        })
    }

    fn report_panic(&self, source: &str, panic: &(dyn Any + Send)) {
        self.host.shared.report_panic(source, panic);
    }
}
