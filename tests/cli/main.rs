//! Tests that drive the real program, as its users do. Each module covers one feature.

mod common;
mod download;
mod export;
mod repair;
mod sites;
mod uploads;
