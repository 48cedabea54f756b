#include <nanobind/nanobind.h>

void bind_methods(nanobind::module_ module);
void bind_solvers(nanobind::module_ module);
void bind_text(nanobind::module_ module);

NB_MODULE(_native, module) {
    bind_methods(module);
    bind_solvers(module);
    bind_text(module);
}
