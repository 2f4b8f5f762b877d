//! Tests that drive the real program, as its users do. Each module covers one feature.

mod authoring;
mod browser;
mod cache;
mod classroom;
mod common;
mod comparisons;
mod containment;
mod decisions;
mod delivery;
mod download;
mod export;
mod games;
mod grading;
mod languages;
mod manual;
mod marking;
mod mistakes;
mod released;
mod repair;
mod results_folder;
mod review_server;
mod sites;
mod uploads;
