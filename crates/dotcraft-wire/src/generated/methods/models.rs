// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! The model catalog.

methods! {
    /// `model/list`: Lists a provider's models. Trouble with the provider is a result whose
    /// `success` is false.
    ///
    /// A request from the client. Capability: `modelCatalogManagement`.
    ModelList = "model/list":
        ClientRequest(ModelListParams) -> ModelListResult;
}
