// A growable array of any type. Zero is an empty array. Not safe to share between threads.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define Array(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

// Makes room for `wanted` items in the array whose `items` member is at `items`. On failure the
// array is unchanged.
bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#define array_try_reserve(array, wanted) \
    ((wanted) <= (array)->capacity ||    \
     array_grow(&(array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))

// Appends a value. False if memory ran out.
#define array_try_add(array, ...)                    \
    (array_try_reserve(array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

// Reserves room that will be filled, and has the kernel back a large one with huge pages. In small
// ones, faults take a quarter of the time to load a large table. It is only a hint.
#define array_expect(array, wanted)                                                      \
    (array_try_reserve(array, wanted)                                                    \
         ? prefer_huge_pages((array)->items, (array)->capacity * sizeof *(array)->items) \
         : (void)0)

void prefer_huge_pages(void *memory, size_t size);

#define array_reserve(array, wanted) (array_try_reserve(array, wanted) ? (void)0 : out_of_memory())
#define array_add(array, ...) (array_try_add(array, __VA_ARGS__) ? (void)0 : out_of_memory())

// Appends `added` items, which may be none.
#define array_append(array, source, added)                                                         \
    do {                                                                                           \
        size_t count_added = (added);                                                              \
        if (count_added) {                                                                         \
            array_reserve(array, (array)->count + count_added);                                    \
            memcpy((array)->items + (array)->count, source, count_added * sizeof *(array)->items); \
            (array)->count += count_added;                                                         \
        }                                                                                          \
    } while (false)

#define array_last(array) (&(array)->items[(array)->count - 1])

// Loops with `item` pointing at each element. The body must not add to the array.
#define array_each(item, array)                              \
    for (__typeof__(*(array)->items) *item = (array)->items; \
         item && item < (array)->items + (array)->count; item++)

#define array_sort(array, compare)                                                               \
    ((array)->count > 1 ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) \
                        : (void)0)

#define array_free(array) \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

// -1, 0 or 1, for the comparison functions of array_sort().
#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))
