formic_library(db formic_protocol SQLite::SQLite3)
