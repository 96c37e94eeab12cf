//! The catalog of models.

use dotcraft_wire::{ModelCatalogItem, ModelListParams, ModelListResult, methods::ModelList};

use crate::{Client, Error, ErrorKind, Result, error_detail::Detail, release::Capability};

impl Client {
    /// Lists the models that the server offers.
    pub fn models(&self) -> Models {
        Models::new(self.clone())
    }
}

/// The models of one provider: by default, the workspace's.
#[derive(Clone, Debug)]
pub struct Models {
    client: Client,
    params: ModelListParams,
}

impl Models {
    pub(crate) fn new(client: Client) -> Self {
        Self {
            client,
            params: ModelListParams::default(),
        }
    }

    /// Asks about another provider.
    #[must_use]
    pub fn provider(mut self, id: impl Into<String>) -> Self {
        self.params.provider_id = Some(id.into());
        self
    }

    /// Bypasses the cache of a server that keeps one.
    #[must_use]
    pub fn fresh(mut self) -> Self {
        self.params.refresh = Some(true);
        self
    }

    /// The models. If the provider cannot be asked, that is an error and never an empty list.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// for model in client.models().provider("anthropic").fresh().list().await? {
    ///     println!("{:?}", model.id);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`ModelCatalog`](crate::ErrorKind::ModelCatalog) if the provider cannot be asked. It can
    /// also fail [as any call](crate::Client::call).
    pub async fn list(&self) -> Result<Vec<ModelCatalogItem>> {
        Ok(self.catalog().await?.models.unwrap_or_default())
    }

    /// Like [`list`](Self::list), with what the server says of the provider.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// println!("{:?}", client.models().catalog().await?.provider_id);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`ModelCatalog`](crate::ErrorKind::ModelCatalog) if the provider cannot be asked. It can
    /// also fail [as any call](crate::Client::call).
    pub async fn catalog(&self) -> Result<ModelListResult> {
        let connection = self.client.connection().await?;
        connection.require(|it| it.model_catalog_management, "listing models")?;
        let mut params = self.params.clone();
        params
            .refresh
            .take_if(|_| !connection.release.has(Capability::ModelRefresh));
        let catalog = self.client.call::<ModelList>(params).await?;
        if catalog.success.unwrap_or(catalog.error_code.is_none()) {
            return Ok(catalog);
        }
        let code = catalog
            .error_code
            .as_ref()
            .map_or("no code", |code| code.as_str());
        let cause = catalog
            .error_message
            .as_deref()
            .unwrap_or("no reason given");
        let error = Error::received(
            ErrorKind::ModelCatalog,
            format!("cannot list the models ({code}): {cause}"),
        );
        Err(error.with_detail(Detail::Catalog(Box::new(catalog))))
    }
}
