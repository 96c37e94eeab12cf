//! Enables skills, tests providers and schedules an automation, on a fake with stubs.
//!
//! These methods need the `plugins`, `providers` and `automations` features of `dotcraft-wire`, or
//! this crate's `full-wire`.

use dotcraft_client::{
    Client, Result,
    wire::{methods::*, *},
};
use dotcraft_testkit::FakeServer;

#[tokio::main]
async fn main() -> Result<()> {
    let fake = FakeServer::default();
    stub_management(&fake);
    let client = Client::builder("manage")
        .connect_transport(fake.connect())
        .await?;

    enable_all_skills(&client).await?;
    test_providers(&client).await?;
    schedule_triage(&client).await
}

async fn enable_all_skills(client: &Client) -> Result<()> {
    let list = client.call::<SkillsList>(SkillsListParams::new()).await?;
    for skill in list.skills().iter().filter(|skill| !skill.enabled()) {
        let params = SkillsSetEnabledParams::new(skill.name(), true);
        client.call::<SkillsSetEnabled>(params).await?;
        println!("Enabled the skill {}.", skill.name());
    }
    Ok(())
}

async fn test_providers(client: &Client) -> Result<()> {
    let list = client
        .call::<ProviderList>(ProviderListParams::new())
        .await?;
    for provider in list.providers() {
        let params = ProviderTestParams::new().with_provider_id(provider.id());
        let test = client.call::<ProviderTest>(params).await?;
        if test.success() {
            println!("{} has {} models.", provider.id(), test.models().len());
        } else {
            println!("{} fails: {}", provider.id(), test.error_message());
        }
    }
    Ok(())
}

async fn schedule_triage(client: &Client) -> Result<()> {
    let hourly = AutomationSchedule::new(ScheduleKind::Every).with_every_ms(3_600_000);
    let triage = AutomationInput::builder()
        .name("Triage")
        .prompt("Label the new issues.")
        .schedule(hourly)
        .status(AutomationStatus::Active)
        .execution_mode(AutomationExecutionMode::Independent)
        .approval_policy(AutomationApprovalPolicy::WorkspaceScope)
        .build();
    let params = AutomationCreateParams::new(triage);
    let created = client.call::<AutomationCreate>(params).await?.automation;
    println!("{} is {}, as {}.", created.name, created.status, created.id);
    Ok(())
}

fn stub_management(fake: &FakeServer) {
    let skill = |name, enabled| SkillInfo::new().with_name(name).with_enabled(enabled);
    let skills = [skill("review", true), skill("changelog", false)];
    fake.stub::<SkillsList>(move |_| Ok(SkillsListResult::new().with_skills(skills.clone())));
    fake.stub::<SkillsSetEnabled>(|_| Ok(SkillsSetEnabledResult::new()));

    let providers = ["local", "cloud"].map(|id| ProviderInfo::new().with_id(id));
    fake.stub::<ProviderList>(move |_| {
        Ok(ProviderListResult::new().with_providers(providers.clone()))
    });
    fake.stub::<ProviderTest>(|params| {
        let result = ProviderTestResult::new();
        let models = ["small", "large"].map(|id| ModelCatalogItem::new().with_id(id));
        Ok(match params.provider_id.as_deref() {
            Some("local") => result.with_success(true).with_models(models),
            _ => result.with_error_message("No API key is set."),
        })
    });

    fake.stub::<AutomationCreate>(|AutomationCreateParams { automation, .. }| {
        let stored = AutomationDefinition::builder()
            .id("automation_1")
            .version(1)
            .name(automation.name)
            .prompt(automation.prompt)
            .schedule(automation.schedule)
            .status(automation.status)
            .execution_mode(automation.execution_mode)
            .approval_policy(automation.approval_policy)
            .workspace_mode(AutomationWorkspaceMode::Project)
            .notification_policy(AutomationNotificationPolicy::Important)
            .created_at(Timestamp::now())
            .updated_at(Timestamp::now())
            .build();
        Ok(AutomationReadResult::new(stored))
    });
}
