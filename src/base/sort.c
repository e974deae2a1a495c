#include "base/sort.h"

enum { FEW_KEYS = 16, MAX_DIGIT_BITS = 11 };

/* An insertion sort that always runs to the front: a few more moves, and no branch to mispredict. */
static void sort_few(uint64_t *keys, size_t count)
{
    for (size_t next = 1; next < count; next++) {
        uint64_t key = keys[next];
        for (size_t i = 0; i < next; i++) {
            uint64_t other = keys[i];
            keys[i] = other < key ? other : key;
            key = other < key ? key : other;
        }
        keys[next] = key;
    }
}

static uint64_t middle_value(const uint64_t *keys, size_t count)
{
    uint64_t low = keys[0];
    uint64_t high = keys[0];
    for (size_t i = 1; i < count; i++) {
        low = keys[i] < low ? keys[i] : low;
        high = keys[i] > high ? keys[i] : high;
    }
    return low + (high - low) / 2;
}

/* Moves the keys that are at most `pivot` to the front, with no branch, and returns their count. */
static size_t partition_keys(uint64_t *keys, size_t count, uint64_t pivot)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = keys[i];
        keys[i] = keys[front];
        keys[front] = key;
        front += key <= pivot;
    }
    return front;
}

/* A quicksort whose pivot is halfway from the least key to the greatest. Their difference so halves at each level, and
 * there are at most 64. */
void espy_sort_many(uint64_t *keys, size_t count)
{
    while (count > FEW_KEYS) {
        size_t front = partition_keys(keys, count, middle_value(keys, count));
        if (front == count) return; /* all are the same */
        espy_sort_many(keys, front);
        keys += front;
        count -= front;
    }
    sort_few(keys, count);
}

/* A counting sort by `width` bits from `shift` up, which keeps the order of ties. */
static void sort_by_digit(const uint64_t *keys, uint64_t *sorted, size_t count, uint32_t shift, uint32_t width)
{
    uint32_t mask = (1U << width) - 1;
    uint32_t counts[1 << MAX_DIGIT_BITS];
    memset(counts, 0, (mask + 1) * sizeof *counts);
    for (size_t i = 0; i < count; i++) counts[keys[i] >> shift & mask]++;

    uint32_t *places = counts; /* of each digit's next key */
    uint32_t total = 0;
    for (uint32_t digit = 0; digit <= mask; digit++) {
        uint32_t digit_count = counts[digit];
        places[digit] = total;
        total += digit_count;
    }
    for (size_t i = 0; i < count; i++) sorted[places[keys[i] >> shift & mask]++] = keys[i];
}

/* A radix sort, from the lowest digit. A pass clears a count for each value of a digit, so few keys get narrow ones. */
uint64_t *espy_sort_by_upper_half(uint64_t *keys, uint64_t *spare, size_t count, uint32_t highest)
{
    if (count <= (size_t)2 * FEW_KEYS) {
        espy_sort(keys, count);
        return keys;
    }
    uint32_t bits = 1;
    while ((uint64_t)highest >> bits) bits++;
    uint32_t widest = count < 1024 ? 8 : MAX_DIGIT_BITS;
    uint32_t passes = (bits + widest - 1) / widest;
    uint32_t width = (bits + passes - 1) / passes;

    uint64_t *arrays[2] = {keys, spare};
    for (uint32_t pass = 0; pass < passes; pass++)
        sort_by_digit(arrays[pass % 2], arrays[(pass + 1) % 2], count, 32 + pass * width, width);
    return arrays[passes % 2];
}
