#include "arrays.hpp"

void bind_text(nanobind::module_) {}
