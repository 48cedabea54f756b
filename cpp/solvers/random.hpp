// SplitMix64. The standard library's distributions differ between platforms.
#pragma once

#include <cstdint>

namespace compend {

class Random {
public:
    uint64_t next() {
        uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        return (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    }
    int below(int64_t limit) { return static_cast<int>((next() >> 32) * limit >> 32); }

private:
    uint64_t state_ = 0;
};

}  // namespace compend
