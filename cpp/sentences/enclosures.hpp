// Quotations and brackets: which marks open, which close, and which have no partner.
#pragma once

#include <Python.h>

#include <utility>
#include <vector>

namespace compend {

// The outermost stretches between matching marks. A mark with no partner is ignored.
std::vector<std::pair<size_t, size_t>> enclosed_stretches(PyObject *text);

struct Balance {
    bool closes_unopened, leaves_open;
};

// What a sentence does to the quotations around it. Round brackets do not count.
Balance quotation_balance(PyObject *sentence);

}  // namespace compend
