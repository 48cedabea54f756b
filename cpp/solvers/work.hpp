// Effort is counted in steps, not seconds, so that an answer never depends on the machine.
#pragma once

#include <cstdint>

namespace compend {

// Throws if the user has pressed Ctrl-C.
void check_interrupt();

class Work {
public:
    void spend(int64_t steps) {
        spent_ += steps;
        if (spent_ < next_check_) return;
        next_check_ = spent_ + steps_between_checks;
        check_interrupt();
    }

    int64_t spent() const { return spent_; }

private:
    static constexpr int64_t steps_between_checks = 1 << 24;
    int64_t spent_ = 0;
    int64_t next_check_ = steps_between_checks;
};

}  // namespace compend
