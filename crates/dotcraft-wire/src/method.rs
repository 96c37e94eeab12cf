//! The traits of method markers, and the table of all methods.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Shape;

/// A JSON-RPC method. The contract's methods are in [`methods`](crate::methods).
///
/// Implement it, and the traits for its kind and direction, to declare an extension method:
///
/// ```
/// use dotcraft_wire::{ClientRequest, Method, Request, RpcEmpty};
///
/// struct Ping;
///
/// impl Method for Ping {
///     const NAME: &'static str = "acme/ping";
///     type Params = RpcEmpty;
/// }
/// impl Request for Ping {
///     type Result = String;
/// }
/// impl ClientRequest for Ping {}
/// ```
pub trait Method: 'static {
    /// The name on the wire, such as `thread/start`.
    const NAME: &'static str;

    /// The type of the message's `params`.
    type Params: Serialize + DeserializeOwned + Clone + Debug + Send + Sync + 'static;

    /// What the contract says of the params. An extension method need not say.
    fn params_shape() -> Shape {
        Shape::Any
    }
}

/// A method that is answered.
pub trait Request: Method {
    /// The type of the response's `result`.
    type Result: Serialize + DeserializeOwned + Clone + Debug + Send + Sync + 'static;

    /// What the contract says of the result. An extension method need not say.
    fn result_shape() -> Shape {
        Shape::Any
    }
}

/// A request from the client to the server.
///
/// ```
/// # use dotcraft_wire::{ClientRequest, methods};
/// fn call<M: ClientRequest>() {}
/// # #[cfg(feature = "core")]
/// call::<methods::ThreadStart>();
/// ```
///
/// Neither a request in the other direction nor a notification is one:
///
/// ```compile_fail,E0277
/// # use dotcraft_wire::{ClientRequest, methods};
/// # fn call<M: ClientRequest>() {}
/// call::<methods::ItemApprovalRequest>();
/// ```
///
/// ```compile_fail,E0277
/// # use dotcraft_wire::{ClientRequest, methods};
/// # fn call<M: ClientRequest>() {}
/// call::<methods::Initialized>();
/// ```
pub trait ClientRequest: Request {}

/// A request from the server to the client.
pub trait ServerRequest: Request {}

/// A notification from the client to the server.
///
/// ```
/// # use dotcraft_wire::{ClientNotification, methods};
/// fn notify<M: ClientNotification>() {}
/// # #[cfg(feature = "core")]
/// notify::<methods::Initialized>();
/// ```
///
/// Neither a request nor a notification in the other direction is one:
///
/// ```compile_fail,E0277
/// # use dotcraft_wire::{ClientNotification, methods};
/// # fn notify<M: ClientNotification>() {}
/// notify::<methods::ThreadStart>();
/// ```
///
/// ```compile_fail,E0277
/// # use dotcraft_wire::{ClientNotification, methods};
/// # fn notify<M: ClientNotification>() {}
/// notify::<methods::TurnStarted>();
/// ```
pub trait ClientNotification: Method {}

/// A notification from the server to the client.
pub trait ServerNotification: Method {
    /// The params of `notification`, or `None` if it has another method.
    ///
    /// This works whichever variant the method arrives in, so it also keeps working if a later
    /// version of the crate gives the method a variant of its own.
    ///
    /// ```
    /// use dotcraft_wire::{Notification, ServerNotification, methods::ThreadDeleted};
    ///
    /// let params = serde_json::json!({ "threadId": "thread_1" });
    /// let notification = Notification::decode("thread/deleted", params)?;
    /// let deleted = ThreadDeleted::extract(&notification).transpose()?;
    /// assert_eq!(deleted.unwrap().thread_id, "thread_1");
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the notification has this method, but its params fail to deserialize.
    #[cfg(feature = "core")]
    fn extract(
        notification: &crate::Notification,
    ) -> Option<Result<Self::Params, serde_json::Error>> {
        notification.decode_as::<Self>()
    }
}

/// Receives the types of a method that is known only by name. See
/// [`methods::visit`](crate::methods::visit).
///
/// ```
/// use dotcraft_wire::{Method, MethodVisitor, Request, methods};
/// use serde::Deserialize;
/// use serde_json::{Value, json};
///
/// /// Whether the JSON decodes as the method's params.
/// struct Fits<'a>(&'a Value);
///
/// impl MethodVisitor for Fits<'_> {
///     type Output = bool;
///
///     fn request<M: Request>(self) -> bool {
///         self.notification::<M>()
///     }
///
///     fn notification<M: Method>(self) -> bool {
///         M::Params::deserialize(self.0).is_ok()
///     }
/// }
///
/// # #[cfg(feature = "core")]
/// assert_eq!(methods::visit("thread/read", Fits(&json!({ "threadId": 7 }))), Some(false));
/// ```
pub trait MethodVisitor {
    /// What visiting gives.
    type Output;

    /// Called for a request in either direction.
    fn request<M: Request>(self) -> Self::Output;

    /// Called for a notification in either direction.
    fn notification<M: Method>(self) -> Self::Output;
}

/// Whether a method is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MethodKind {
    /// It has an id and gets a response.
    Request,
    /// It has no id and gets no response.
    Notification,
}

/// Which side sends a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// The client sends it.
    ClientToServer,
    /// The server sends it.
    ServerToClient,
}

/// What the contract says about a method. The table is the same under every set of features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MethodInfo {
    /// The name on the wire.
    pub name: &'static str,
    /// Request or notification.
    pub kind: MethodKind,
    /// Which side sends it.
    pub direction: Direction,
    /// The capability that it depends on, as the newest of its releases spells it.
    pub capability: Option<&'static str>,
    /// For a client request, the flag of `ServerCapabilities` that announces it, by its name on the
    /// wire. This is more exact than `capability`.
    pub flag: Option<&'static str>,
    /// For a client request, the members of its params without which the server refuses it. One
    /// such as `server.name` is needed wherever its parent is present.
    pub required_params: &'static [&'static str],
    /// The imported releases that have it, oldest first.
    pub releases: &'static [&'static str],
    /// The part of the protocol that it belongs to, such as `threads` or `plugins`.
    pub domain: &'static str,
    /// The Cargo feature that provides its marker and types.
    pub feature: &'static str,
    /// Names of members that can hold a secret in this method's params or result, but are harmless
    /// in other messages and so are not among the [`SECRET_FIELDS`](crate::SECRET_FIELDS).
    pub secrets: &'static [&'static str],
}

impl MethodInfo {
    /// Every method of every imported release, sorted by name.
    pub const ALL: &[MethodInfo] = crate::generated::table::METHODS;

    /// Looks a method up by its name on the wire.
    ///
    /// ```
    /// let info = dotcraft_wire::MethodInfo::find("skills/read").unwrap();
    /// assert_eq!((info.feature, info.required_params), ("plugins", &["name"][..]));
    /// ```
    pub fn find(name: &str) -> Option<&'static MethodInfo> {
        let index = Self::ALL.binary_search_by_key(&name, |method| method.name);
        index.ok().map(|index| &Self::ALL[index])
    }
}

/// Declares the markers of one domain, and a `visit` over them.
macro_rules! methods {
    ($(
        $(#[$doc:meta])*
        $marker:ident = $name:literal: $role:ident($params:ident) $(-> $result:ident)?
            $(, in $variants:ident)?;
    )*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug)]
            pub struct $marker;

            impl $crate::Method for $marker {
                const NAME: &'static str = $name;
                type Params = $crate::$params;

                #[inline]
                fn params_shape() -> $crate::Shape {
                    <Self::Params as $crate::shape::Shaped>::shape()
                }
            }

            $(impl $crate::Request for $marker {
                type Result = $crate::$result;

                #[inline]
                fn result_shape() -> $crate::Shape {
                    <Self::Result as $crate::shape::Shaped>::shape()
                }
            })?

            impl $crate::$role for $marker {
                $(#[inline]
                fn extract(
                    notification: &$crate::$variants,
                ) -> Option<Result<Self::Params, serde_json::Error>> {
                    match notification {
                        $crate::$variants::$marker(params) => Some(Ok(Self::Params::clone(params))),
                        $crate::$variants::Other(message) => message.decode::<Self>(),
                        _ => None,
                    }
                })?
            }
        )*

        pub(super) fn visit<V: $crate::MethodVisitor>(name: &str, visitor: V) -> Option<V::Output> {
            match name {
                $($name => Some(methods!(@visit visitor, $marker $(, $result)?)),)*
                _ => None,
            }
        }
    };
    (@visit $visitor:ident, $marker:ident, $result:ident) => { $visitor.request::<$marker>() };
    (@visit $visitor:ident, $marker:ident) => { $visitor.notification::<$marker>() };
}
