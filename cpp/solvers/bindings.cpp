#include "arrays.hpp"

void bind_solvers(nanobind::module_) {}
