//! Estimates the memory of decoded values.

use dotcraft_transport::footprint;
use serde::Serialize;

/// Returns about how many bytes `value` holds. It serializes `value`, so prefer the size of the
/// frame where that is available.
pub(crate) fn estimate_size(value: &impl Serialize) -> usize {
    footprint(&serde_json::to_vec(value).unwrap_or_default())
}
