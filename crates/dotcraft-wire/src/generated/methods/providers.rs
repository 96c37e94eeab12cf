// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Model providers and signing in to them.

methods! {
    /// `auth/openai/authorizeUrl`: A sign-in to ChatGPT has a page for the user to open.
    ///
    /// A notification from the server. Releases: 0.5.9 to 0.9.0.
    AuthOpenaiAuthorizeUrl = "auth/openai/authorizeUrl":
        ServerNotification(AuthOpenAiAuthorizeUrlNotification);

    /// `auth/openai/login`: Signs in to a ChatGPT account, and answers once the user has finished.
    ///
    /// A request from the client. Capability: `authOpenAiOAuth`. Releases: 0.5.9 to 0.9.0.
    AuthOpenaiLogin = "auth/openai/login":
        ClientRequest(AuthOpenAiLoginParams) -> AuthOpenAiStatusResult;

    /// `auth/openai/logout`: Signs out of the ChatGPT account.
    ///
    /// A request from the client. Capability: `authOpenAiOAuth`. Releases: 0.5.9 to 0.9.0.
    AuthOpenaiLogout = "auth/openai/logout":
        ClientRequest(AuthOpenAiLogoutParams) -> AuthOpenAiStatusResult;

    /// `auth/openai/status`: Tells which ChatGPT account is signed in, if any.
    ///
    /// A request from the client. Capability: `authOpenAiOAuth`. Releases: 0.5.9 to 0.9.0.
    AuthOpenaiStatus = "auth/openai/status":
        ClientRequest(RpcEmpty) -> AuthOpenAiStatusResult;

    /// `auth/openai/usage`: Tells how much of the ChatGPT plan's limits is used up.
    ///
    /// A request from the client. Capability: `authOpenAiUsage`. Releases: 0.5.9 to 0.9.0.
    AuthOpenaiUsage = "auth/openai/usage":
        ClientRequest(RpcEmpty) -> AuthOpenAiUsageResult;

    /// `auth/openai/usage/updated`: The usage limits of the OpenAI account changed.
    ///
    /// A notification from the server. Releases: 0.8.3 to 0.9.0.
    AuthOpenaiUsageUpdated = "auth/openai/usage/updated":
        ServerNotification(AuthOpenAiUsageResult);

    /// `auth/openai/usageChanged`: The use of the ChatGPT plan's limits changed.
    ///
    /// A notification from the server. Releases: 0.5.9 to 0.8.2.
    AuthOpenaiUsageChanged = "auth/openai/usageChanged":
        ServerNotification(AuthOpenAiUsageResult);

    /// `provider/auth/cancel`: Abandons a sign-in that this connection began.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderAuthCancel = "provider/auth/cancel":
        ClientRequest(ProviderAuthOperationParams) -> RpcEmpty;

    /// `provider/auth/input`: Answers the question that a sign-in is waiting on.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderAuthInput = "provider/auth/input":
        ClientRequest(ProviderAuthInputParams) -> RpcEmpty;

    /// `provider/auth/login`: Begins signing in to a provider, and returns at once.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderAuthLogin = "provider/auth/login":
        ClientRequest(ProviderAuthLoginParams) -> ProviderAuthLoginState;

    /// `provider/auth/logout`: Signs out of a provider.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderAuthLogout = "provider/auth/logout":
        ClientRequest(ProviderAuthInstanceParams) -> RpcEmpty;

    /// `provider/auth/state`: Tells how far a sign-in of this connection has come.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderAuthState = "provider/auth/state":
        ClientRequest(ProviderAuthOperationParams) -> ProviderAuthLoginState;

    /// `provider/auth/status`: Tells whether a provider is signed in, and to which account.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderAuthStatus = "provider/auth/status":
        ClientRequest(ProviderAuthStatusParams) -> ProviderAuthStatusResult;

    /// `provider/auth/updated`: A sign-in that this connection began has moved on.
    ///
    /// A notification from the server. Releases: 0.9.1 and later.
    ProviderAuthUpdated = "provider/auth/updated":
        ServerNotification(ProviderAuthLoginState);

    /// `provider/auth/usage`: Tells how much of a provider account's limits or balance is left.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderAuthUsage = "provider/auth/usage":
        ClientRequest(ProviderAuthInstanceParams) -> ProviderAuthUsageResult;

    /// `provider/auth/usage/updated`: The limits or balance of a provider account changed.
    ///
    /// A notification from the server. Releases: 0.9.1 and later.
    ProviderAuthUsageUpdated = "provider/auth/usage/updated":
        ServerNotification(ProviderAuthUsageUpdatedNotification);

    /// `provider/backend/list`: Lists the backends that a provider can be built on, with their ways
    /// of signing in.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.9.1 and later.
    ProviderBackendList = "provider/backend/list":
        ClientRequest(RpcEmpty) -> ProviderBackendListResult;

    /// `provider/create`: Adds a model provider to the user's configuration.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.5.9 to 0.8.9.
    ProviderCreate = "provider/create":
        ClientRequest(ProviderCreateParams) -> ProviderMutationResult;

    /// `provider/delete`: Removes a model provider, unless the workspace has it selected.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.5.9 to 0.8.9.
    ProviderDelete = "provider/delete":
        ClientRequest(ProviderDeleteParams) -> ProviderDeleteResult;

    /// `provider/list`: Lists the configured model providers, with their keys masked.
    ///
    /// A request from the client. Capability: `providerManagement`.
    ProviderList = "provider/list":
        ClientRequest(ProviderListParams) -> ProviderListResult;

    /// `provider/routing/list`: Lists the suppliers that a provider can pass requests on to.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.10.0 and later.
    ProviderRoutingList = "provider/routing/list":
        ClientRequest(ProviderRoutingListParams) -> ProviderRoutingListResult;

    /// `provider/test`: Checks a saved or an unsaved provider by asking it for its models.
    ///
    /// A request from the client. Capability: `providerManagement`.
    ProviderTest = "provider/test":
        ClientRequest(ProviderTestParams) -> ProviderTestResult;

    /// `provider/update`: Changes the given settings of a model provider, and keeps the others.
    ///
    /// A request from the client. Capability: `providerManagement`. Releases: 0.5.9 to 0.8.9.
    ProviderUpdate = "provider/update":
        ClientRequest(ProviderUpdateParams) -> ProviderMutationResult;
}
