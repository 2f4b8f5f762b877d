//! Tests that drive the real program, as its users do. Each module covers one feature.

mod authoring;
mod cache;
mod common;
mod comparisons;
mod containment;
mod delivery;
mod download;
mod export;
mod games;
mod grading;
mod languages;
mod marking;
mod mistakes;
mod repair;
mod sites;
mod uploads;
