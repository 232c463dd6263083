formic_library(common fmt::fmt)
