//! The application's handlers, by method.

use std::{collections::BTreeMap, fmt, sync::Arc};

use dotcraft_wire::{
    ApprovalDecision, ApprovalResponseResult, ElicitationAction, ErrorCode, InitializeParams,
    McpServerElicitationResponse, Method, ServerError, ServerRequest, UserInputResponseResult,
    methods::{ItemToolCall, McpServerElicitationRequest},
};
use futures_util::future::BoxFuture;

use super::incoming::{Incoming, RawIncoming};
use crate::{Error, Result, Tool, ToolContext, tools::ToolOwner, unwind::CatchDropPanic};

pub(crate) type Handler = Arc<dyn Fn(RawIncoming) -> BoxFuture<'static, ()> + Send + Sync>;

/// Returns a handler that runs `tool`, unless that is restricted to turns of its own client.
pub(crate) fn create_tool_handler(
    tool: &Tool,
    owner: ToolOwner,
    is_own_turn: bool,
) -> Option<Handler> {
    if tool.is_for_own_runs_only() && !is_own_turn {
        return None;
    }
    let tool = tool.clone();
    Some(Arc::new(move |incoming| {
        let owner = owner.clone();
        let tool = tool.clone();
        Box::pin(async move {
            if let Some(Incoming { params, responder }) =
                incoming.deserialize_params::<ItemToolCall>()
            {
                let context = ToolContext {
                    thread_id: params.thread_id,
                    turn_id: params.turn_id,
                    call_id: params.call_id,
                    is_own_turn,
                    cancellation: responder.cancellation(),
                    owner,
                };
                let call = tool.call(params.arguments, context);
                responder.answer_with(async { Ok(call.await) }).await;
            }
        })
    }))
}

/// What the handler of a prompt may return: an answer, or a `Result` of one whose error gives
/// none. This trait is sealed.
///
/// ```compile_fail,E0277
/// # use dotcraft_client::wire::ServerError;
/// struct Choice;
/// impl dotcraft_client::callbacks::Answer<()> for Choice {
///     fn into_result(self) -> Result<(), ServerError> { Ok(()) }
/// }
/// ```
pub trait Answer<T>: sealed::Sealed {
    /// The result to send.
    fn into_result(self) -> Result<T, ServerError>;
}

mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for ApprovalDecision {}
impl sealed::Sealed for UserInputResponseResult {}
impl sealed::Sealed for McpServerElicitationResponse {}
impl sealed::Sealed for ElicitationAction {}
impl<A: sealed::Sealed, E> sealed::Sealed for Result<A, E> {}

impl Answer<ApprovalResponseResult> for ApprovalDecision {
    fn into_result(self) -> Result<ApprovalResponseResult, ServerError> {
        Ok(ApprovalResponseResult::new(self))
    }
}

impl Answer<Self> for UserInputResponseResult {
    fn into_result(self) -> Result<Self, ServerError> {
        Ok(self)
    }
}

impl Answer<Self> for McpServerElicitationResponse {
    fn into_result(mut self) -> Result<Self, ServerError> {
        // The server ignores any other answer that has content, and would wait forever.
        if self.action != Some(ElicitationAction::Accept) {
            self.content = None;
        }
        Ok(self)
    }
}

impl Answer<McpServerElicitationResponse> for ElicitationAction {
    fn into_result(self) -> Result<McpServerElicitationResponse, ServerError> {
        Ok(McpServerElicitationResponse::default().with_action(self))
    }
}

impl<T, A: Answer<T>, E: fmt::Display> Answer<T> for Result<A, E> {
    fn into_result(self) -> Result<T, ServerError> {
        self.map_err(|error| ServerError::new(ErrorCode::INTERNAL_ERROR, format!("{error:#}")))?
            .into_result()
    }
}

/// Gives a builder the methods that register handlers in one of its fields, or in itself.
macro_rules! handler_methods {
    ($($field:ident).*) => {
        /// Answers requests to approve a command, a file change or the like.
        ///
        /// ```
        /// # use dotcraft_client::*;
        /// # async fn example() -> Result<()> {
        /// let builder = Client::builder("my-app").on_approval(|request| async move {
        ///     match request.operation.as_str() {
        ///         "read" => wire::ApprovalDecision::Accept,
        ///         _ => wire::ApprovalDecision::Decline,
        ///     }
        /// });
        /// # Ok(()) }
        /// ```
        pub fn on_approval<F>(
            self,
            handler: impl Fn(dotcraft_wire::ApprovalRequestParams) -> F + Send + Sync + 'static,
        ) -> Self
        where
            F: Future<Output: $crate::callbacks::Answer<dotcraft_wire::ApprovalResponseResult>> + Send + 'static,
        {
            self.on_prompt::<dotcraft_wire::methods::ItemApprovalRequest, F>(handler)
        }

        /// Answers the agent's questions to the user.
        ///
        /// It also gets the questions that the agent asks in this client's runs without waiting. The
        /// answer to one of those is sent as input, and the run lasts until the agent has replied to it.
        ///
        /// ```
        /// # use dotcraft_client::*;
        /// # async fn example() -> Result<()> {
        /// let builder = Client::builder("my-app").on_user_input(|request| async move {
        ///     let yes = || wire::UserInputAnswer::new(vec!["Yes".to_owned()]);
        ///     let answers = request.questions.into_iter().map(|question| (question.id, yes()));
        ///     wire::UserInputResponseResult::new(std::collections::BTreeMap::from_iter(answers))
        /// });
        /// # Ok(()) }
        /// ```
        pub fn on_user_input<F>(
            self,
            handler: impl Fn(dotcraft_wire::UserInputRequestParams) -> F + Send + Sync + 'static,
        ) -> Self
        where
            F: Future<Output: $crate::callbacks::Answer<dotcraft_wire::UserInputResponseResult>> + Send + 'static,
        {
            self.on_prompt::<dotcraft_wire::methods::ItemToolRequestUserInput, F>(handler)
        }

        /// Answers the questions of MCP servers.
        ///
        /// ```
        /// # use dotcraft_client::*;
        /// # async fn example() -> Result<()> {
        /// let builder = Client::builder("my-app").on_elicitation(|_| async { wire::ElicitationAction::Decline });
        /// # Ok(()) }
        /// ```
        pub fn on_elicitation<F>(
            self,
            handler: impl Fn(dotcraft_wire::McpServerElicitationRequestParams) -> F + Send + Sync + 'static,
        ) -> Self
        where
            F: Future<Output: $crate::callbacks::Answer<dotcraft_wire::McpServerElicitationResponse>> + Send + 'static,
        {
            self.on_prompt::<dotcraft_wire::methods::McpServerElicitationRequest, F>(handler)
        }

        fn on_prompt<M, F>(self, handler: impl Fn(M::Params) -> F + Send + Sync + 'static) -> Self
        where
            M: dotcraft_wire::ServerRequest,
            F: Future<Output: $crate::callbacks::Answer<M::Result>> + Send + 'static,
        {
            use futures_util::FutureExt;
            self.on_request::<M, _>(move |params| handler(params).map($crate::callbacks::Answer::into_result))
        }

        /// Answers any request of the server with what an async function returns. Its future is
        /// dropped if the request is [cancelled](crate::Responder::cancelled).
        ///
        /// ```
        /// # use dotcraft_client::*;
        /// # async fn example() -> Result<()> {
        /// let handlers = Handlers::new().on_request::<wire::methods::ItemResourceRead, _>(|_| async {
        ///     Ok(wire::UiResourceReadResult::default())
        /// });
        /// # Ok(()) }
        /// ```
        pub fn on_request<M, F>(mut self, handler: impl Fn(M::Params) -> F + Send + Sync + 'static) -> Self
        where
            M: dotcraft_wire::ServerRequest,
            F: Future<Output = Result<M::Result, dotcraft_wire::ServerError>> + Send + 'static,
        {
            self$(.$field)*.insert::<M, _>(move |$crate::Incoming { params, responder }| {
                $crate::Responder::answer_with(responder, handler(params))
            });
            self
        }

        /// Hands over each request of one method with its responder, to be answered at any later
        /// time, as by sending it to a UI. Every other form of handler is built on this one.
        ///
        /// ```
        /// # use dotcraft_client::*;
        /// # async fn example() -> Result<()> {
        /// let (to_screen, screen) = std::sync::mpsc::channel::<Incoming<wire::methods::ItemApprovalRequest>>();
        /// let handlers = Handlers::new().on_incoming(move |prompt| drop(to_screen.send(prompt)));
        /// # Ok(()) }
        /// ```
        pub fn on_incoming<M: dotcraft_wire::ServerRequest>(
            mut self,
            handler: impl Fn($crate::Incoming<M>) + Send + Sync + 'static,
        ) -> Self {
            self$(.$field)*.insert::<M, _>(move |incoming| std::future::ready(handler(incoming)));
            self
        }

        /// Like [`on_incoming`](Self::on_incoming), for a method given by name.
        ///
        /// ```
        /// # use dotcraft_client::*;
        /// # async fn example() -> Result<()> {
        /// let handlers = Handlers::new().on_raw_incoming("acme/ping", |it| it.responder.respond("pong".into()));
        /// # Ok(()) }
        /// ```
        pub fn on_raw_incoming(
            mut self,
            method: impl Into<String>,
            handler: impl Fn($crate::callbacks::RawIncoming) + Send + Sync + 'static,
        ) -> Self {
            self$(.$field)*.insert_raw(method.into(), move |incoming| std::future::ready(handler(incoming)));
            self
        }
    };
}
pub(crate) use handler_methods;

/// Handlers for requests of the server, to add to a live [`Client`](crate::Client::add_handlers) or
/// [`Thread`](crate::Thread::add_handlers). Their builders have the same methods.
///
/// Each request is handled in a task of its own, and a thread's handler comes before the client's.
/// A prompt that has no handler is refused in turns that this client started, and left to other
/// clients otherwise.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// thread.add_handlers(Handlers::new().on_approval(|_| async { wire::ApprovalDecision::Decline }))?;
/// # Ok(()) }
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Handlers(BTreeMap<String, Registration>);

#[derive(Clone)]
struct Registration {
    handler: Handler,
    is_for_own_runs_only: bool,
}

impl Handlers {
    /// No handlers.
    pub fn new() -> Self {
        Self::default()
    }

    handler_methods!();

    /// Restricts the prompt handlers that were added so far to this client's runs, with their
    /// sub-agents and woken turns. Another client's prompt is treated as if there were no handler.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// let handlers = Handlers::new().on_approval(|_| async { wire::ApprovalDecision::Accept }).own_runs_only();
    /// ```
    pub fn own_runs_only(mut self) -> Self {
        self.0
            .values_mut()
            .for_each(|it| it.is_for_own_runs_only = true);
        self
    }

    pub(crate) fn insert<M, F>(
        &mut self,
        handler: impl Fn(Incoming<M>) -> F + Send + Sync + 'static,
    ) where
        M: ServerRequest,
        F: Future<Output = ()> + Send + 'static,
    {
        self.insert_raw(M::NAME.to_owned(), move |incoming| {
            let work = incoming.deserialize_params().map(&handler);
            async move {
                if let Some(work) = work {
                    work.await;
                }
            }
        });
    }

    pub(crate) fn insert_raw<F>(
        &mut self,
        method: String,
        handler: impl Fn(RawIncoming) -> F + Send + Sync + 'static,
    ) where
        F: Future<Output = ()> + Send + 'static,
    {
        let handler = CatchDropPanic::new(handler);
        let registration = Registration {
            handler: Arc::new(move |incoming| Box::pin(handler.get()(incoming))),
            is_for_own_runs_only: false,
        };
        self.0.insert(method, registration);
    }

    pub(crate) fn get(&self, method: &str) -> Option<&Handler> {
        Some(&self.0.get(method)?.handler)
    }

    pub(crate) fn is_for_own_runs_only(&self, method: &str) -> bool {
        self.0.get(method).is_some_and(|it| it.is_for_own_runs_only)
    }

    /// Adds `newer`, and returns the previous handlers for the caller to drop.
    pub(crate) fn extend(&mut self, newer: Self) -> Self {
        let previous = self.clone();
        self.0.extend(newer.0);
        previous
    }

    pub(crate) fn answers_elicitation(&self) -> bool {
        self.0.contains_key(McpServerElicitationRequest::NAME)
    }

    /// Refuses a handler that the server would never call.
    pub(crate) fn check_declared(&self, initialize: &InitializeParams) -> Result<()> {
        let declared = initialize
            .capabilities
            .as_ref()
            .and_then(|it| it.mcp_elicitation);
        if self.answers_elicitation() && declared != Some(true) {
            return Err(Error::invalid(
                "the client did not declare MCP elicitation when it connected; \
                 build it with `mcp_elicitation()`",
            ));
        }
        Ok(())
    }
}

impl fmt::Debug for Handlers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
