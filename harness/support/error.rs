//! The error that blames the machine. Every other error is the request's fault.

/// The machine cannot do what was asked. The text gives the cause and what mends it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MachineError(pub String);
