// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! External apps and their bindings to threads.

methods! {
    /// `app/binding/activate`: Answers a binding request with the MCP endpoint that serves the
    /// app's tools to the thread.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppBindingActivate = "app/binding/activate":
        ClientRequest(AppBindingActivateParams) -> AppBinding;

    /// `app/binding/rebind`: Gives a binding a new MCP endpoint, as after a restart of the app.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppBindingRebind = "app/binding/rebind":
        ClientRequest(AppBindingRebindParams) -> AppBinding;

    /// `app/binding/request/get`: Tells an app which thread wants to bind it.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppBindingRequestGet = "app/binding/request/get":
        ClientRequest(AppBindingRequestGetParams) -> AppBindingRequestGetResult;

    /// `app/binding/requested`: A thread wants to bind an app or a chat.
    ///
    /// A notification from the server. Capability: `appBindingVersion:1`. Releases: 0.5.9 to
    /// 0.14.4.
    AppBindingRequested = "app/binding/requested":
        ServerNotification(AppBindingRequestedNotification);

    /// `app/bindings/list`: Lists the bindings of the app that this connection is authenticated as.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppBindingsList = "app/bindings/list":
        ClientRequest(RpcEmpty) -> AppBindingsListResult;

    /// `app/channelBinding/accept`: Binds a chat to the thread that issued a code.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.7.10 to 0.14.4.
    AppChannelBindingAccept = "app/channelBinding/accept":
        ClientRequest(ChannelBindingAcceptParams) -> AppBinding;

    /// `app/channelBinding/rebind`: Points a thread's binding at another chat of the same channel.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.7.10 to 0.14.4.
    AppChannelBindingRebind = "app/channelBinding/rebind":
        ClientRequest(ChannelBindingRebindParams) -> AppBinding;

    /// `app/channelBinding/request/get`: Tells a channel adapter which thread a binding code
    /// belongs to.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.7.10 to 0.14.4.
    AppChannelBindingRequestGet = "app/channelBinding/request/get":
        ClientRequest(ChannelBindingRequestGetParams) -> AppBindingRequest;

    /// `app/channelBinding/resolve`: Finds the active binding of a chat, if it has one.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.7.10 to 0.14.4.
    AppChannelBindingResolve = "app/channelBinding/resolve":
        ClientRequest(AppChannelBindingResolveParams) -> AppChannelBindingResolveResult;

    /// `app/connection/authenticate`: Makes this connection act as an app, by its credential.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppConnectionAuthenticate = "app/connection/authenticate":
        ClientRequest(AppConnectionAuthenticateParams) -> AppConnectionAuthenticateResult;

    /// `app/connection/changed`: An app began to connect, was connected or lost its access.
    ///
    /// A notification from the server. Capability: `appBindingVersion:1`. Releases: 0.5.9 to
    /// 0.14.4.
    AppConnectionChanged = "app/connection/changed":
        ServerNotification(AppConnectionChangedNotification);

    /// `app/connection/connect`: Exchanges the token of a connection request for the app's
    /// credential.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppConnectionConnect = "app/connection/connect":
        ClientRequest(AppConnectionConnectParams) -> AppConnectionConnectResult;

    /// `app/connection/refresh`: Replaces the authenticated app's credential with a new one.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppConnectionRefresh = "app/connection/refresh":
        ClientRequest(RpcEmpty) -> AppConnectionRefreshResult;

    /// `app/connection/request/get`: Tells an app who wants to connect it.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppConnectionRequestGet = "app/connection/request/get":
        ClientRequest(AppConnectionRequestGetParams) -> AppConnectionRequestGetResult;

    /// `app/connection/revoke`: Withdraws an app's credential, and ends its bindings.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppConnectionRevoke = "app/connection/revoke":
        ClientRequest(AppConnectionRevokeParams) -> AppConnectionRevokeResult;

    /// `app/connection/start`: Begins connecting an app to the workspace, and gives the link to
    /// hand to the app.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppConnectionStart = "app/connection/start":
        ClientRequest(AppConnectionStartParams) -> AppConnectionStartResult;

    /// `app/connection/status`: Tells whether an app is connected to the workspace.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppConnectionStatus = "app/connection/status":
        ClientRequest(AppConnectionStatusParams) -> AppConnectionStatusResult;

    /// `app/list`: Lists the external apps that plugins declare.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppList = "app/list":
        ClientRequest(AppListParams) -> AppListResult;

    /// `app/list/updated`: The list of apps changed.
    ///
    /// A notification from the server. Capability: `appBindingVersion:1`. Releases: 0.5.9 to
    /// 0.14.4.
    AppListUpdated = "app/list/updated":
        ServerNotification(AppListUpdatedNotification);

    /// `app/socialBinding/accept`: Binds a chat to the thread that issued a code, as
    /// `app/channelBinding/accept` does.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.7.9.
    AppSocialBindingAccept = "app/socialBinding/accept":
        ClientRequest(SocialBindingAcceptParams) -> AppBinding;

    /// `app/socialBinding/rebind`: Points a thread's binding at another chat, as
    /// `app/channelBinding/rebind` does.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.7.9.
    AppSocialBindingRebind = "app/socialBinding/rebind":
        ClientRequest(SocialBindingRebindParams) -> AppBinding;

    /// `app/socialBinding/request/get`: Tells which thread a binding code belongs to, as
    /// `app/channelBinding/request/get` does.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.7.9.
    AppSocialBindingRequestGet = "app/socialBinding/request/get":
        ClientRequest(SocialBindingRequestGetParams) -> AppBindingRequest;

    /// `app/socialBinding/resolve`: Finds the active binding of a chat, as
    /// `app/channelBinding/resolve` does.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.7.9.
    AppSocialBindingResolve = "app/socialBinding/resolve":
        ClientRequest(AppSocialBindingResolveParams) -> AppSocialBindingResolveResult;

    /// `app/surface/publish`: Announces for a short time a loopback HTTP endpoint at which the app
    /// serves clients.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppSurfacePublish = "app/surface/publish":
        ClientRequest(AppSurfacePublishParams) -> AppSurface;

    /// `app/surface/resolve`: Gives the address and token of an endpoint that an app has published.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppSurfaceResolve = "app/surface/resolve":
        ClientRequest(AppSurfaceResolveParams) -> AppSurface;

    /// `app/threadInput/enqueue`: Queues input from an app or a chat on the thread that it is bound
    /// to.
    ///
    /// A request from the client. Capability: `appThreadInputEnqueue`. Releases: 0.5.9 to 0.14.4.
    AppThreadInputEnqueue = "app/threadInput/enqueue":
        ClientRequest(AppThreadInputEnqueueParams) -> AppThreadInputEnqueueResult;

    /// `app/view`: Reads one app's description and the state of its connection.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    AppView = "app/view":
        ClientRequest(AppViewParams) -> AppViewResult;

    /// `thread/appBindings/changed`: One of a thread's app bindings changed.
    ///
    /// A notification from the server. Capability: `appBindingVersion:1`. Releases: 0.5.9 to
    /// 0.14.4.
    ThreadAppBindingsChanged = "thread/appBindings/changed":
        ServerNotification(ThreadAppBindingsChangedNotification);

    /// `thread/appBindings/confirmCapabilities`: Accepts or rejects what a bound app newly offers.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    ThreadAppBindingsConfirmCapabilities = "thread/appBindings/confirmCapabilities":
        ClientRequest(ThreadAppBindingConfirmCapabilitiesParams) -> AppBinding;

    /// `thread/appBindings/enable`: Begins binding an app to a thread, and gives the link to hand
    /// to the app.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    ThreadAppBindingsEnable = "thread/appBindings/enable":
        ClientRequest(ThreadAppBindingEnableParams) -> ThreadAppBindingEnableResult;

    /// `thread/appBindings/list`: Lists the apps and chats that are bound to a thread.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    ThreadAppBindingsList = "thread/appBindings/list":
        ClientRequest(ThreadAppBindingsListParams) -> ThreadAppBindingsListResult;

    /// `thread/appBindings/revoke`: Ends a binding, and takes the app's tools from the thread.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.14.4.
    ThreadAppBindingsRevoke = "thread/appBindings/revoke":
        ClientRequest(ThreadAppBindingRevokeParams) -> AppBinding;

    /// `thread/channelBindings/request/create`: Issues a code with which a chat can be bound to a
    /// thread.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.7.10 to 0.14.4.
    ThreadChannelBindingsRequestCreate = "thread/channelBindings/request/create":
        ClientRequest(ThreadChannelBindingRequestCreateParams) -> ThreadChannelBindingRequestCreateResult;

    /// `thread/socialBindings/request/create`: Issues a code with which a chat can be bound to a
    /// thread, as `thread/channelBindings/request/create` does.
    ///
    /// A request from the client. Capability: `appBindingVersion:1`. Releases: 0.5.9 to 0.7.9.
    ThreadSocialBindingsRequestCreate = "thread/socialBindings/request/create":
        ClientRequest(ThreadSocialBindingRequestCreateParams) -> ThreadSocialBindingRequestCreateResult;
}
