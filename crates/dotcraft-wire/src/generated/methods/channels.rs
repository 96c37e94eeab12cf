// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Chat channels and their adapters.

methods! {
    /// `channel/configOptionAvailability`: Asks a channel's adapter which values one of its
    /// settings can have now.
    ///
    /// A request from the client. Capability: `channelManagement`. Releases: 0.14.0 and later.
    ChannelConfigOptionAvailability = "channel/configOptionAvailability":
        ClientRequest(ChannelConfigOptionAvailabilityParams) -> ChannelConfigOptionAvailabilityResult;

    /// `channel/list`: Lists the names of the channels that threads can come from.
    ///
    /// A request from the client.
    ChannelList = "channel/list":
        ClientRequest(RpcEmpty) -> ChannelListResult;

    /// `channel/logs`: Reads the latest lines of a channel's log.
    ///
    /// A request from the client. Capability: `channelManagement`. Releases: 0.14.0 and later.
    ChannelLogs = "channel/logs":
        ClientRequest(ChannelLogsParams) -> ChannelLogsResult;

    /// `channel/setEnabled`: Turns a channel on or off for the workspace, and chooses the plugin
    /// that serves it.
    ///
    /// A request from the client. Capability: `channelManagement`. Releases: 0.14.0 and later.
    ChannelSetEnabled = "channel/setEnabled":
        ClientRequest(ChannelSetEnabledParams) -> RpcEmpty;

    /// `channel/setup/read`: Reads the QR code of a channel's sign-in, if one is under way.
    ///
    /// A request from the client. Capability: `channelManagement`. Releases: 0.14.0 and later.
    ChannelSetupRead = "channel/setup/read":
        ClientRequest(ChannelSetupReadParams) -> ChannelSetupReadResult;

    /// `channel/status`: Tells which chat channels are enabled and which are running.
    ///
    /// A request from the client. Capability: `channelStatus`.
    ChannelStatus = "channel/status":
        ClientRequest(RpcEmpty) -> ChannelStatusResult;

    /// `ext/channel/configOptionAvailability`: Asks a channel adapter which values one of its
    /// settings can have now.
    ///
    /// A request from the server. Capability: `channelAdapter`. Releases: 0.9.3 and later.
    ExtChannelConfigOptionAvailability = "ext/channel/configOptionAvailability":
        ServerRequest(ExtChannelConfigOptionAvailabilityParams) -> ExtChannelConfigOptionAvailabilityResult;

    /// `ext/channel/heartbeat`: Checks that a channel adapter still answers.
    ///
    /// A request from the server. Capability: `channelAdapter`.
    ExtChannelHeartbeat = "ext/channel/heartbeat":
        ServerRequest(RpcEmpty) -> RpcEmpty;

    /// `ext/channel/history`: Asks a channel adapter for a chat's earlier messages.
    ///
    /// A request from the server. Capability: `channelAdapter`. Releases: 0.11.0 to 0.19.0.
    ExtChannelHistory = "ext/channel/history":
        ServerRequest(ExtChannelHistoryParams) -> ExtChannelHistoryResult;

    /// `ext/channel/send`: Asks a channel adapter to post a message in a chat.
    ///
    /// A request from the server. Capability: `channelAdapter`.
    ExtChannelSend = "ext/channel/send":
        ServerRequest(ExtChannelSendParams) -> ExtChannelSendResult;

    /// `ext/channel/toolCall`: Calls a tool that a channel adapter has declared.
    ///
    /// A request from the server. Capability: `channelAdapter`.
    ExtChannelToolCall = "ext/channel/toolCall":
        ServerRequest(ExtChannelToolCallParams) -> ExtChannelToolCallResult;

    /// `externalChannel/configOptionAvailability`: Asks an external channel's adapter which values
    /// one of its settings can have now.
    ///
    /// A request from the client. Capability: `externalChannelManagement`. Releases: 0.9.3 to
    /// 0.13.2.
    ExternalChannelConfigOptionAvailability = "externalChannel/configOptionAvailability":
        ClientRequest(ExternalChannelConfigOptionAvailabilityParams) -> ExternalChannelConfigOptionAvailabilityResult;

    /// `externalChannel/get`: Reads the configuration of an external channel.
    ///
    /// A request from the client. Capability: `externalChannelManagement`. Releases: 0.5.9 to
    /// 0.13.2.
    ExternalChannelGet = "externalChannel/get":
        ClientRequest(ExternalChannelGetParams) -> ExternalChannelGetResult;

    /// `externalChannel/list`: Lists the workspace's external channels.
    ///
    /// A request from the client. Capability: `externalChannelManagement`. Releases: 0.5.9 to
    /// 0.13.2.
    ExternalChannelList = "externalChannel/list":
        ClientRequest(RpcEmpty) -> ExternalChannelListResult;

    /// `externalChannel/logs`: Reads the latest lines of an external channel's log.
    ///
    /// A request from the client. Capability: `externalChannelManagement`. Releases: 0.5.9 to
    /// 0.13.2.
    ExternalChannelLogs = "externalChannel/logs":
        ClientRequest(ExternalChannelLogsParams) -> ExternalChannelLogsResult;

    /// `externalChannel/remove`: Takes an external channel out of the configuration.
    ///
    /// A request from the client. Capability: `externalChannelManagement`. Releases: 0.5.9 to
    /// 0.13.2.
    ExternalChannelRemove = "externalChannel/remove":
        ClientRequest(ExternalChannelRemoveParams) -> ExternalChannelRemoveResult;

    /// `externalChannel/upsert`: Adds or replaces an external channel, which can restart its
    /// adapter.
    ///
    /// A request from the client. Capability: `externalChannelManagement`. Releases: 0.5.9 to
    /// 0.13.2.
    ExternalChannelUpsert = "externalChannel/upsert":
        ClientRequest(ExternalChannelUpsertParams) -> ExternalChannelUpsertResult;
}
