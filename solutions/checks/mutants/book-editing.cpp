// Book editing by IDA* with the odd-cycle heuristic.
// The macro MUTATION selects a bug. Without it, the program is correct.
#include <algorithm>
#include <iostream>

enum Mutation {
    NONE,
    PRINTS_LOWER_BOUND,
    KEEPS_LIMIT_BETWEEN_CASES,
    STARTS_AT_LIMIT_1,
    STARTS_AT_5_FOR_12_BREAKPOINTS,
    STOPS_AT_BREAKPOINT_BOUND_PLUS_1,
    STOPS_AT_CYCLE_BOUND_PLUS_1,
};
#ifndef MUTATION
#define MUTATION NONE
#endif

// book[1..n] holds the pages, between the sentinels 0 and n + 1. Gap g is before book[g].
int n;
int book[17];

int count_breakpoints() {
    int count = 0;
    for (int gap = 1; gap <= n + 1; gap++) {
        if (book[gap] != book[gap - 1] + 1) count++;
    }
    return count;
}

int compute_cycle_bound() {
    int gap_before[17];
    for (int gap = 1; gap <= n + 1; gap++) gap_before[book[gap]] = gap;
    bool is_visited[17] = {};
    int odd_cycle_count = 0;
    for (int first_gap = 1; first_gap <= n + 1; first_gap++) {
        int length = 0;
        for (int gap = first_gap; !is_visited[gap]; gap = gap_before[book[gap - 1] + 1]) {
            is_visited[gap] = true;
            length++;
        }
        odd_cycle_count += length % 2;
    }
    return (n + 1 - odd_cycle_count) / 2;
}

bool is_sortable(int limit) {
    int breakpoint_count = count_breakpoints();
    if (breakpoint_count == 0) return true;
    // The breakpoint bound is tested first_gap because it is cheaper.
    if (breakpoint_count > 3 * limit || compute_cycle_bound() > limit) return false;
    for (int start = 1; start <= n; start++) {
        for (int middle = start + 1; middle <= n; middle++) {
            for (int end = middle + 1; end <= n + 1; end++) {
                int *new_middle = std::rotate(book + start, book + middle, book + end);
                bool is_solved = is_sortable(limit - 1);
                std::rotate(book + start, new_middle, book + end);
                if (is_solved) return true;
            }
        }
    }
    return false;
}

int find_min_moves(int previous_answer) {
    int limit = compute_cycle_bound();
    if (MUTATION == PRINTS_LOWER_BOUND) return limit;
    if (MUTATION == KEEPS_LIMIT_BETWEEN_CASES) limit = std::max(limit, previous_answer);
    if (MUTATION == STARTS_AT_LIMIT_1) limit = std::max(limit, 1);
    if (MUTATION == STARTS_AT_5_FOR_12_BREAKPOINTS && count_breakpoints() >= 12) {
        limit = std::max(limit, 5);
    }
    // For up to 12 pages, the reversed order has the maximum distance, which needs no search.
    int max_moves = n / 2 + 1;
    if (MUTATION == STOPS_AT_BREAKPOINT_BOUND_PLUS_1) {
        max_moves = std::min(max_moves, (count_breakpoints() + 2) / 3 + 1);
    }
    if (MUTATION == STOPS_AT_CYCLE_BOUND_PLUS_1) {
        max_moves = std::min(max_moves, compute_cycle_bound() + 1);
    }
    while (limit < max_moves && !is_sortable(limit)) limit++;
    return limit;
}

int main() {
    int answer = 0;
    for (int case_number = 1; std::cin >> n && n != 0; case_number++) {
        for (int index = 1; index <= n; index++) std::cin >> book[index];
        book[n + 1] = n + 1;
        answer = find_min_moves(answer);
        std::cout << "Case " << case_number << ": " << answer << "\n";
    }
}
