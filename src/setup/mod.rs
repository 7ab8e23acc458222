//! Setting a project up, and finding out why it does not work.

pub mod dev_server;
pub mod doctor;
pub mod editors;
pub mod plan;
pub mod plugin_files;
pub mod stack;
pub mod store_choice;
