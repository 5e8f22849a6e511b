#pragma once
#include <algorithm>
#include <vector>

// Counts the items of a sorted list that are at most x.
inline int at_most(const std::vector<int> &sorted, int x) {
    return std::upper_bound(sorted.begin(), sorted.end(), x) - sorted.begin();
}
