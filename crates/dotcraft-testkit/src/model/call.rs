//! A request that is being handled, and its params.

use std::{collections::HashMap, marker::PhantomData};

use dotcraft_wire::MethodInfo;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::{
    rejection::{Outcome, Rejection, ensure, required},
    state::ClientId,
};

/// A request that awaits its result. Handlers place the response among their notifications.
pub(super) struct Call<M> {
    pub(super) client: ClientId,
    pub(super) id: Box<RawValue>,
    pub(super) method: PhantomData<fn(M)>,
}

pub(crate) fn decode_params<P: DeserializeOwned>(params: &str) -> Outcome<P> {
    ensure(params.starts_with('{'), "'params' must be an object.")?;
    dotcraft_transport::decode(params.as_bytes())
        .map_err(|cause| Rejection::invalid_params(cause.to_string()))
}

/// Refuses params that lack a member without which the server refuses the method.
pub(crate) fn check_required(method: &str, params: &str) -> Outcome {
    type Members<'a> = HashMap<String, Option<&'a RawValue>>;

    for path in MethodInfo::find(method).map_or(&[][..], |info| info.required_params) {
        let (mut json, mut names) = (params, path.split('.').peekable());
        // A value that is not an object passes here, and is refused when the params are decoded.
        while let (Some(name), Ok(members)) = (names.next(), serde_json::from_str::<Members>(json))
        {
            match members.get(name).copied().flatten() {
                None if names.peek().is_some() => break,
                member => json = required(member, path)?.get(),
            }
        }
    }
    Ok(())
}
