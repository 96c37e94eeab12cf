//! Passes a frame to its call or to the handler.
//!
//! Messages are told apart by the presence of `method`, since the two sides' ids overlap.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::{
    ErrorObject, Handler, Id, IncomingRequest, Responder, Response,
    connection::Connection,
    envelope::{Envelope, Params, ResultMember},
};
use crate::{DecodeError, Frame, check_footprint, json, log::log};

pub(super) enum Dispatched {
    Response,
    Other,
}

pub(super) fn dispatch<H: Handler>(
    frame: &Frame,
    handler: &mut H,
    connection: &Arc<Connection>,
) -> Dispatched {
    let text = json::utf8(frame);
    if handler.recognize(&text) {
        return Dispatched::Other;
    }
    let repaired;
    let mut envelope = Envelope::<H>::new(Some(frame));
    let mut syntax = envelope.read(&text);

    match envelope.params {
        Params::Decoded(notification) if syntax.is_ok() && envelope.id.is_none() => {
            handler.decoded(notification, &text);
            return Dispatched::Other;
        }
        Params::Empty | Params::Raw(_) if syntax.is_ok() => {}
        // The text is damaged, the params fail to deserialize, or a late id has made this a request.
        _ => {
            repaired = json::repair(&text);
            envelope = Envelope::new(None);
            syntax = envelope.read(&repaired);
        }
    }

    let syntax = syntax.map_err(DecodeError::from);
    let params = match envelope.params {
        Params::Raw(params) => params.get(),
        _ => "{}",
    };
    match (&envelope.method, envelope.id.map(Id::parse)) {
        (Some(method), None) => match syntax {
            Ok(()) => notification(handler, method, params, &text),
            Err(error) => handler.undecodable(method, RawValue::NULL, error),
        },
        (Some(method), Some(Some(id))) => {
            let responder = Responder::new(id, connection.clone());
            match syntax.and_then(|()| Ok(repaired_value(params)?)) {
                Ok(params) => handler.request(IncomingRequest {
                    method: method.to_string(),
                    params,
                    responder,
                }),
                Err(error) => responder.fail(ErrorObject::parse_error(error)),
            }
        }
        (None, Some(Some(id))) if !envelope.is_call => {
            let call = match id {
                Id::Number(id) => connection.take_call(id),
                Id::String(_) => None,
            };
            match call {
                Some(call) => {
                    handler.before_response();
                    call.complete(
                        syntax
                            .and_then(|()| response(&envelope, frame))
                            .unwrap_or_else(Response::malformed),
                    );
                    return Dispatched::Response;
                }
                None => log!(DEBUG, "skipped a response that no call waits for"),
            }
        }
        // Not junk, which a server answers: two of them would exchange errors for ever.
        (None, None) if !envelope.is_call && envelope.error.is_some() => {
            log!(
                WARN,
                "the other side reported an error that belongs to no call"
            );
        }
        _ => handler.junk(frame),
    }
    Dispatched::Other
}

/// Decodes params that came before their method, or that the first pass did not decode.
fn notification<H: Handler>(handler: &mut H, method: &str, params: &str, frame: &str) {
    let params = json::repair(params);
    let decoded = check_footprint(frame.as_bytes()).and_then(|()| {
        H::decode(method, &mut serde_json::Deserializer::from_str(&params))
            .map_err(|error| DecodeError::locate(&error, &params, &params))
    });
    match decoded {
        Ok(notification) => handler.decoded(notification, frame),
        Err(error) => {
            let params = serde_json::from_str(&params).unwrap_or(RawValue::NULL);
            handler.undecodable(method, params, error);
        }
    }
}

/// Repaired here, so that a handler can decode it with plain `serde_json`.
fn repaired_value(json: &str) -> serde_json::Result<Box<RawValue>> {
    RawValue::from_string(json::repair(json).into_owned())
}

fn response<H: Handler>(
    envelope: &Envelope<'_, H>,
    frame: &Frame,
) -> Result<Response, DecodeError> {
    match (envelope.result, envelope.error) {
        (ResultMember::Present, _) | (ResultMember::Null, None) => {
            Ok(Response::from_frame(frame.clone()))
        }
        (_, Some(error)) => json::decode(error.get().as_bytes()).map(Response::failure),
        (ResultMember::Absent, None) => Err(DecodeError::at_root(
            "the response has neither a result nor an error",
        )),
    }
}
