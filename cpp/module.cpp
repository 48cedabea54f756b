#include <nanobind/nanobind.h>

void bind_annotate(nanobind::module_ module);
void bind_candidates(nanobind::module_ module);
void bind_methods(nanobind::module_ module);
void bind_sentences(nanobind::module_ module);
void bind_solvers(nanobind::module_ module);
void bind_text(nanobind::module_ module);

NB_MODULE(_native, module) {
    nanobind::set_leak_warnings(false);  // a word table lives as long as the process
    bind_annotate(module);
    bind_candidates(module);
    bind_methods(module);
    bind_sentences(module);
    bind_solvers(module);
    bind_text(module);
}
