//! Tools and namespaces, as the application defines them.

use std::{fmt, sync::Arc};

use dotcraft_wire::{DynamicToolCallResult, ToolApprovalDescriptor};
use futures_util::future::BoxFuture;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    IntoToolOutput, ToolContext, ToolError, ToolOutput,
    schema::{Dialect, Schema, SchemaError},
};
use crate::unwind::CatchDropPanic;

type Call = BoxFuture<'static, Result<ToolOutput, ToolError>>;
/// Decodes the arguments and calls the application's function. The error is for invalid arguments.
type Handler = dyn Fn(&Schema, Dialect, Value, ToolContext) -> Result<Call, String> + Send + Sync;

/// A function that the agent of a thread can call.
///
/// ```
/// use dotcraft_client::{Tool, ToolContext, ToolError};
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Lookup {
///     /// The number of the ticket.
///     id: u32,
/// }
///
/// async fn lookup(args: Lookup, _: ToolContext) -> Result<String, ToolError> {
///     Ok(format!("Ticket {} is open.", args.id))
/// }
///
/// let tool = Tool::new("lookup_ticket", "Finds a ticket by its number.", lookup);
/// ```
///
/// A tool that the server would reject or never call, because of its [name](crate::tools#names)
/// or its schema, fails the call that opens the thread with
/// [`ErrorKind::InvalidInput`](crate::ErrorKind::InvalidInput).
#[derive(Clone)]
#[must_use]
pub struct Tool {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) schema: Result<Arc<Schema>, SchemaError>,
    /// The dialect in which `schema` was last declared.
    pub(super) dialect: Dialect,
    pub(super) get_output_schema: fn() -> Option<Value>,
    pub(super) approval: Option<ToolApprovalDescriptor>,
    pub(super) defer_loading: bool,
    own_runs_only: bool,
    handler: Arc<Handler>,
}

impl Tool {
    /// A tool whose argument type supplies its schema, doc comments included.
    ///
    /// The arguments are usually a struct, or `()` for none. Any other type works too: the model
    /// then gives it as one argument named `value`.
    ///
    /// The error type is [`ToolError`], to which `?` converts any other error. Wrap a function that
    /// returns another error type: `async |args, context| Ok(function(args, context).await?)`.
    ///
    /// ```
    /// use dotcraft_client::Tool;
    ///
    /// let version = Tool::new("app_version", "The app's version.", |(), _| async { Ok("1.4.0") });
    /// ```
    pub fn new<A, O, F>(
        name: impl Into<String>,
        description: impl Into<String>,
        function: impl Fn(A, ToolContext) -> F + Send + Sync + 'static,
    ) -> Self
    where
        A: DeserializeOwned + JsonSchema,
        O: IntoToolOutput,
        F: Future<Output = Result<O, ToolError>> + Send + 'static,
    {
        Self::build(name.into(), description.into(), Schema::of::<A>(), function)
    }

    /// Like [`new`](Self::new), and each call gets a clone of `state`.
    ///
    /// ```
    /// use std::sync::{Arc, atomic::{AtomicU32, Ordering}};
    ///
    /// use dotcraft_client::Tool;
    ///
    /// let issued = Arc::new(AtomicU32::new(0));
    /// let tool = Tool::with_state("next_id", "Issues an id.", issued, |issued, (), _| async move {
    ///     Ok(issued.fetch_add(1, Ordering::Relaxed).to_string())
    /// });
    /// ```
    pub fn with_state<S, A, O, F>(
        name: impl Into<String>,
        description: impl Into<String>,
        state: S,
        function: impl Fn(S, A, ToolContext) -> F + Send + Sync + 'static,
    ) -> Self
    where
        S: Clone + Send + Sync + 'static,
        A: DeserializeOwned + JsonSchema,
        O: IntoToolOutput,
        F: Future<Output = Result<O, ToolError>> + Send + 'static,
    {
        Self::new(name, description, move |arguments, context| {
            function(state.clone(), arguments, context)
        })
    }

    /// A tool with a JSON Schema of your own, for arguments that are only known at run time.
    ///
    /// Parts of the schema that the server does not accept, such as `anyOf` before DotCraft 0.24.0,
    /// are declared in [another form](crate::tools#argument-encoding). The function still gets
    /// arguments that follow `schema`.
    ///
    /// The tool is rejected, with a JSON path, if `schema` is malformed or too large, requires an
    /// undeclared property, or has an external reference. A root of `{"type": "object"}` is
    /// declared unchanged, and some model providers reject it: for no arguments, add
    /// `"properties": {}`.
    ///
    /// ```
    /// use dotcraft_client::Tool;
    /// use serde_json::{Value, json};
    ///
    /// let schema = json!({ "type": "object", "properties": { "text": { "type": "string" } } });
    /// let echo = Tool::with_schema("echo", "Repeats.", schema, |all: Value, _| async { Ok(all) });
    /// ```
    pub fn with_schema<A, O, F>(
        name: impl Into<String>,
        description: impl Into<String>,
        schema: Value,
        function: impl Fn(A, ToolContext) -> F + Send + Sync + 'static,
    ) -> Self
    where
        A: DeserializeOwned,
        O: IntoToolOutput,
        F: Future<Output = Result<O, ToolError>> + Send + 'static,
    {
        Self::build(
            name.into(),
            description.into(),
            Schema::from_json(&schema),
            function,
        )
    }

    fn build<A, O, F>(
        name: String,
        description: String,
        schema: Result<Schema, SchemaError>,
        function: impl Fn(A, ToolContext) -> F + Send + Sync + 'static,
    ) -> Self
    where
        A: DeserializeOwned,
        O: IntoToolOutput,
        F: Future<Output = Result<O, ToolError>> + Send + 'static,
    {
        let function = CatchDropPanic::new(function);
        Self {
            name,
            description,
            schema: schema.map(Arc::new),
            dialect: Dialect::Subset,
            get_output_schema: O::output_schema,
            approval: None,
            defer_loading: false,
            own_runs_only: false,
            handler: Arc::new(move |schema, dialect, arguments, context| {
                let call = function.get()(schema.decode(arguments, dialect)?, context);
                Ok(Box::pin(async { call.await.map(Into::into) }))
            }),
        }
    }

    /// Puts each call under the server's approval rules, as if it were an operation of that kind.
    ///
    /// For a remote resource the server always asks. For a file or a shell it asks only when the
    /// call reaches outside the workspace. The arguments that `approval` names must be string
    /// fields. The target must be a required one, since the server runs a call that omits it
    /// without approval.
    pub fn approval(mut self, approval: ToolApprovalDescriptor) -> Self {
        self.approval = Some(approval);
        self
    }

    /// Keeps the tool out of the model's prompt until the model looks for it. The server allows
    /// this only inside a [`Namespace`].
    pub fn defer_loading(mut self) -> Self {
        self.defer_loading = true;
        self
    }

    /// Runs the tool only in [this client's turns](ToolContext::is_own_turn), and declines calls in
    /// any other.
    ///
    /// From DotCraft 0.24.0, every process that has a tool on a thread gets each call. With this,
    /// only the process that started the turn runs it.
    pub fn own_runs_only(mut self) -> Self {
        self.own_runs_only = true;
        self
    }

    pub(crate) fn is_for_own_runs_only(&self) -> bool {
        self.own_runs_only
    }

    /// Runs the tool. None of the application's code runs until the future is polled.
    pub(crate) fn call(
        &self,
        arguments: Value,
        context: ToolContext,
    ) -> BoxFuture<'static, DynamicToolCallResult> {
        let (schema, dialect, handler) = (self.schema.clone(), self.dialect, self.handler.clone());
        let call = async move {
            let schema = schema.map_err(|error| error.to_string())?;
            let call = handler(&schema, dialect, arguments, context).map_err(|cause| {
                ToolError::new("InvalidArguments", format!("invalid arguments: {cause}"))
            })?;
            call.await
        };
        Box::pin(async { call.await.map_or_else(Into::into, Into::into) })
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tool")
            .field("name", &self.name)
            .field("description", &self.description)
            .finish_non_exhaustive()
    }
}

/// Tools under a common name.
///
/// ```
/// use dotcraft_client::{Namespace, Tool};
///
/// let count = Tool::new("count", "Counts the open tickets.", |(), _| async { Ok("12") });
/// let tickets = Namespace::new("tickets", "The issue tracker.").tool(count);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Namespace {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) tools: Vec<Tool>,
}

impl Namespace {
    /// A namespace, which needs at least one [`tool`](Self::tool).
    pub fn new(name: impl Into<String>, description: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            description: description.into(),
            tools: Vec::new(),
        }
    }

    /// Adds a tool.
    pub fn tool(mut self, tool: Tool) -> Self {
        self.tools.push(tool);
        self
    }
}
