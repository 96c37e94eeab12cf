//! The `tower` layers that an application may put around its client.

use std::{panic::resume_unwind, time::Duration};

use dotcraft_client::{ClientBuilder, RequestService, transport::Request};
use serde_json::value::RawValue;
use tokio::time::{sleep, timeout};
use tower::{
    BoxError, ServiceExt, layer::layer_fn, limit::ConcurrencyLimitLayer, service_fn,
    timeout::TimeoutLayer, util::MapRequestLayer,
};

use super::{fixture::Fixture, plan::Layer};

pub(super) fn add(builder: ClientBuilder, layer: Layer, fixture: &Fixture) -> ClientBuilder {
    let layer_timeout = fixture.scaled(Duration::from_secs(10));
    let delay = fixture.scaled(Duration::from_millis(3));
    let faults_ended = fixture.faults_ended.clone();
    match layer {
        Layer::Rebuild => builder.layer(MapRequestLayer::new(|request: Request| {
            Request::new(request.method().to_owned(), request.params()).expect("it is JSON")
        })),
        Layer::Timeout => builder.layer(TimeoutLayer::new(layer_timeout)),
        Layer::OneAtATime => builder.layer(ConcurrencyLimitLayer::new(1)),
        Layer::Retry => builder.layer(layer_fn(move |inner: RequestService| {
            service_fn(move |request: Request| {
                let first = timeout(layer_timeout, inner.clone().oneshot(request.clone()));
                let second = inner.clone().oneshot(request);
                async {
                    match first.await {
                        Ok(outcome) => outcome,
                        Err(_) => second.await,
                    }
                }
            })
        })),
        Layer::Spawn => builder.layer(layer_fn(move |inner: RequestService| {
            service_fn(move |request: Request| {
                let call = inner.clone().oneshot(request);
                let task = tokio::spawn(async move {
                    sleep(delay).await;
                    call.await
                });
                async { task.await.map_err(BoxError::from)? }
            })
        })),
        Layer::Rewrite => builder.layer(layer_fn(move |inner: RequestService| {
            service_fn(move |request: Request| {
                let (inner, delay) = (inner.clone(), delay * fastrand::u32(..4));
                async move {
                    // Edited as text, since the server depends on the order of some members.
                    let params =
                        RawValue::from_string(request.params().get().replacen('{', "{ ", 1))?;
                    sleep(delay).await;
                    let rewritten = Request::new(request.method().to_owned(), &params)?;
                    inner.oneshot(rewritten).await
                }
            })
        })),
        Layer::Panic => builder.layer(layer_fn(move |inner: RequestService| {
            let faults_ended = faults_ended.clone();
            service_fn(move |request: Request| {
                let panic_point = fastrand::u8(..12);
                let may_panic = !faults_ended.is_cancelled();
                // `resume_unwind` bypasses the panic hook, which would flood the output.
                let panic_at = move |point| {
                    if may_panic && point == panic_point {
                        resume_unwind(Box::new("the layer panics"));
                    }
                };
                panic_at(0);
                let response = inner.clone().oneshot(request);
                async move {
                    let response = response.await;
                    panic_at(1);
                    response
                }
            })
        })),
    }
}
