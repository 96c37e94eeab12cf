//! Scripts that are stored as JSON, for tests in any language.

mod step;

use std::{collections::BTreeMap, sync::Arc};

use dotcraft_wire::{McpServerToolCallResult, ServerError};
use parking_lot::Mutex;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use self::step::{Elicit, Step};
use crate::{FakeServer, McpCall, McpServer, McpState, ScriptedModel, Turn};

/// The version of the format that this release reads.
const VERSION: u64 = 1;

/// A parsed script file: turns, stubs and MCP servers. `docs/fake-server.md` in the repository
/// describes the format.
///
/// ```
/// # use dotcraft_testkit::{FakeServer, ScriptFile};
/// let file = br#"{ "version": 1, "turns": [{ "when": "hello", "steps": [{ "say": "Hi." }] }] }"#;
/// let fake = FakeServer::default();
/// ScriptFile::parse(file)?.apply(&fake);
/// # Ok::<_, dotcraft_testkit::ScriptError>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ScriptFile {
    #[serde(rename = "version")]
    _version: Version,
    #[serde(default)]
    turns: Vec<ScriptedTurn>,
    #[serde(default)]
    stubs: BTreeMap<String, Stub>,
    #[serde(default)]
    mcp_servers: BTreeMap<String, Mcp>,
}

/// Why a script file cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ScriptError {
    line: usize,
    column: usize,
    cause: String,
}

impl ScriptError {
    /// The line at which the mistake was noticed, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// For an error in text that is known to be JSON. When an enum has the wrong form, serde blames
    /// the syntax or speaks of Rust's types, so this puts it in the file's own terms.
    fn in_valid_json(error: serde_json::Error) -> Self {
        let is_syntax = error.is_syntax();
        let mut error = Self::from_json(error);
        let jargon = [
            "invalid type: unit variant",
            "invalid type: map, expected enum",
        ];
        if is_syntax || jargon.iter().any(|it| error.cause.starts_with(it)) {
            error.cause = "expected one choice: an object with one key, \
                           or a string if the choice takes no value"
                .to_owned();
        }
        error
    }

    fn from_json(error: serde_json::Error) -> Self {
        let (line, column, text) = (error.line(), error.column(), error.to_string());
        let cause = text.trim_end_matches(&format!(" at line {line} column {column}"));
        let cause = match error.is_data() {
            true => cause.to_owned(),
            false => format!("not valid JSON: {cause}"),
        };
        Self {
            line,
            column,
            cause,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "u64")]
struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        match version {
            VERSION => Ok(Self),
            _ => Err(format!(
                "this release reads scripts of version {VERSION}, not {version}"
            )),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptedTurn {
    /// Text that the input must contain, in any case.
    #[serde(default)]
    when: String,
    #[serde(default)]
    repeat: bool,
    steps: Vec<Step>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
enum Stub {
    Result(Value),
    Error { code: i64, message: String },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mcp {
    #[serde(default)]
    state: State,
    #[serde(default)]
    resources: BTreeMap<String, String>,
    #[serde(default)]
    tools: BTreeMap<String, McpTool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum State {
    #[default]
    Ready,
    Starting,
    Disabled,
    Failed(String),
    NeedsLogin,
    LoginFails(String),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct McpTool {
    text: String,
    structured_content: Option<Value>,
    #[serde(default)]
    is_error: bool,
    elicit: Option<Elicit>,
}

impl ScriptFile {
    pub(crate) const MAX_LEN: usize = dotcraft_transport::DEFAULT_MAX_MESSAGE;

    /// Reads a script from the bytes of its file: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// ```
    /// # use dotcraft_testkit::ScriptFile;
    /// let error = ScriptFile::parse(br#"{ "version": 99 }"#).unwrap_err();
    /// assert_eq!(error.line(), 1);
    /// ```
    ///
    /// # Errors
    ///
    /// If the file has another encoding, is not JSON, has another version, or does not follow the
    /// format. The error names the line and column.
    pub fn parse(bytes: &[u8]) -> Result<Self, ScriptError> {
        let too_large = |cause| ScriptError {
            line: 1,
            column: 1,
            cause,
        };
        if bytes.len() > Self::MAX_LEN {
            let limit = Self::MAX_LEN >> 20;
            return Err(too_large(format!(
                "the file is over the limit of {limit} MiB"
            )));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        dotcraft_transport::check_footprint(text.as_bytes())
            .map_err(|cause| too_large(cause.to_string()))?;
        if malformed {
            let before = text
                .split(char::REPLACEMENT_CHARACTER)
                .next()
                .unwrap_or_default();
            let column = before.rsplit('\n').next().map_or(0, str::len) + 1;
            let cause = "the text is not UTF-8; save the file as UTF-8".to_owned();
            return Err(ScriptError {
                line: before.split('\n').count(),
                column,
                cause,
            });
        }
        // The version comes first, since a later format would trip over its new keys.
        #[derive(Deserialize)]
        #[serde(expecting = "a script, which is a JSON object")]
        struct Versioned {
            #[serde(rename = "version")]
            _version: Version,
            #[serde(flatten)]
            _rest: IgnoredAny,
        }
        serde_json::from_str::<Versioned>(&text).map_err(ScriptError::from_json)?;
        serde_json::from_str(&text).map_err(ScriptError::in_valid_json)
    }

    /// A turn that plays the first entry of `turns` which matches its input and is not used up.
    pub fn create_turn(&self) -> Turn {
        let unused = Arc::new(Mutex::new(self.turns.clone()));
        Turn::new().then(|agent| async move {
            let turn = {
                let mut unused = unused.lock();
                let input = agent.input().to_lowercase();
                let found = unused
                    .iter()
                    .position(|turn| input.contains(&turn.when.trim().to_lowercase()));
                found.map(|n| {
                    if unused[n].repeat {
                        unused[n].clone()
                    } else {
                        unused.remove(n)
                    }
                })
            };
            match turn {
                Some(turn) => step::play(&turn.steps, &agent).await,
                None => agent.echo().await,
            }
        })
    }

    pub(crate) fn apply_to_model(&self, model: &ScriptedModel) -> Result<(), &'static str> {
        if !self.stubs.is_empty() || !self.mcp_servers.is_empty() {
            return Err("a model plays only `turns`; the script has `stubs` or `mcpServers`");
        }
        model.script_by_default(self.create_turn());
        Ok(())
    }

    /// Gives `fake` the script's stubs and MCP servers, and makes its turns the default script.
    pub fn apply(&self, fake: &FakeServer) {
        fake.script_by_default(self.create_turn());
        for (method, stub) in self.stubs.clone() {
            fake.stub_raw(&method, move |_| match &stub {
                Stub::Result(result) => Ok(result.clone()),
                Stub::Error { code, message } => Err(ServerError::new(*code, message)),
            });
        }
        for (name, server) in &self.mcp_servers {
            fake.add_mcp_server(server.build(name));
        }
    }
}

impl Mcp {
    fn build(&self, name: &str) -> McpServer {
        let server = McpServer::new(name);
        let server = match &self.state {
            State::Ready => server,
            State::Starting => server.state(McpState::Starting),
            State::Disabled => server.state(McpState::Disabled),
            State::Failed(error) => server.state(McpState::Failed(error.clone())),
            State::NeedsLogin => server.login_ends(Ok(())),
            State::LoginFails(error) => server.login_ends(Err(error)),
        };
        let server = self
            .resources
            .iter()
            .fold(server, |server, (uri, text)| server.resource(uri, text));
        self.tools
            .clone()
            .into_iter()
            .fold(server, |server, (name, tool)| {
                server.tool(&name, move |call| tool.clone().answer(call))
            })
    }
}

impl McpTool {
    async fn answer(self, call: McpCall) -> McpServerToolCallResult {
        if let Some(elicit) = &self.elicit {
            match call
                .elicit(elicit.elicitation())
                .await
                .map(|response| response.action)
            {
                Ok(Some(dotcraft_wire::ElicitationAction::Accept)) => {}
                Ok(_) => return McpCall::error("The user did not accept."),
                Err(unavailable) => return McpCall::error(unavailable.to_string()),
            }
        }
        let mut result = McpCall::text(self.text).with_is_error(self.is_error);
        result.structured_content = self.structured_content;
        result
    }
}
