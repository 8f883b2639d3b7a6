#include "analysis/compare/estimate.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BATCHES = 12,
    LEAST_BATCH_SIZE = 4,
    MOST_FREEDOM = 200,
};

#define SPIKE_SHARE 0.05
#define MOST_WARM_UP 0.25
#define MOST_CORRELATION 0.98

static int ascending(const void *left, const void *right) {
    return ORDER(*(const double *)left, *(const double *)right);
}

void values_sort(Values *values) {
    array_sort(values, ascending);
}

static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        sum += values[index];
    }
    return count ? sum / (double)count : 0;
}

// The marginal standard error rule: cut the start where that leaves the most certain mean. Noise
// alone always favours some cut, so one must be of slow values, and gain a fifth.
static size_t find_best_cut(const double *values, size_t count) {
    double overall = mean_of(values, count);
    double sum = 0;
    double squares = 0;
    double least_error = INFINITY;
    size_t best = 0;

    for (size_t cut = count - 1; cut > 0; cut--) {
        double kept = (double)(count - cut);
        sum += values[cut] - overall;
        squares += pow(values[cut] - overall, 2);

        double error = (squares - sum * sum / kept) / (kept * kept);
        if ((double)cut <= MOST_WARM_UP * (double)count && sum < 0 && error <= least_error) {
            least_error = error;
            best = cut;
        }
    }

    double uncut_error = (squares + pow(values[0] - overall, 2)) / pow((double)count, 2);
    return least_error < 0.8 * uncut_error ? best : 0;
}

// A few hitches would outweigh a slow start, so each value gives way to the median of three.
static size_t find_warm_up(const double *values, size_t count) {
    double *calm = memcpy(allocate(count, sizeof *values), values, count * sizeof *values);
    for (size_t index = 1; index + 1 < count; index++) {
        double lower = fmin(values[index - 1], values[index]);
        double upper = fmax(values[index - 1], values[index]);
        calm[index] = fmax(lower, fmin(upper, values[index + 1]));
    }

    size_t cut = find_best_cut(calm, count);
    free(calm);
    return cut;
}

static int descending(const void *left, const void *right) {
    return ORDER(*(const double *)right, *(const double *)left);
}

// Zeros do not count, so that work done every hundredth frame is not taken for a spike. Returns
// how much the capping understates the variance.
static double cap_spikes(double *values, size_t count) {
    double *sorted = memcpy(allocate(count, sizeof *values), values, count * sizeof *values);
    qsort(sorted, count, sizeof *sorted, descending);
    size_t positive = 0;
    while (positive < count && sorted[positive] > 0) {
        positive++;
    }

    size_t spikes = (size_t)(SPIKE_SHARE * (double)positive);
    for (size_t index = 0; index < count; index++) {
        values[index] = fmin(values[index], sorted[spikes]);
    }
    free(sorted);
    return pow((double)count / (double)(count - spikes), 2);
}

// Long batches are nearly independent, even where neighbouring values are not.
static double variance_by_batches(const double *values, size_t count, double mean, size_t batches) {
    double squares = 0;
    for (size_t batch = 0; batch < batches; batch++) {
        size_t first = batch * count / batches;
        size_t end = (batch + 1) * count / batches;
        squares += pow(mean_of(values + first, end - first) - mean, 2);
    }
    return squares / (double)(batches * (batches - 1));
}

// For values that each keep a share of the one before, which short batches would understate.
static double variance_by_correlation(const double *values, size_t count, double mean) {
    double squares = 0;
    double products = 0;
    for (size_t index = 0; index < count; index++) {
        squares += pow(values[index] - mean, 2);
        products += index ? (values[index] - mean) * (values[index - 1] - mean) : 0;
    }

    // The second term corrects the bias of a short series.
    double size = (double)count;
    double measured = squares > 0 ? products / squares : 0;
    double correlation = fmin(fmax(measured + (1 + 3 * measured) / size, 0), MOST_CORRELATION);
    return squares / (size * (size - 1)) * (1 + correlation) / (1 - correlation);
}

Estimate estimate_mean(double *values, size_t count, bool tame_spikes) {
    if (count < LEAST_SAMPLES) {
        return (Estimate){.mean = mean_of(values, count)};
    }

    size_t warm_up = find_warm_up(values, count);
    values += warm_up;
    count -= warm_up;

    double inflation = tame_spikes ? cap_spikes(values, count) : 1;
    double mean = mean_of(values, count);
    size_t batches =
        count / LEAST_BATCH_SIZE < MOST_BATCHES ? count / LEAST_BATCH_SIZE : MOST_BATCHES;
    double variance = fmax(variance_by_batches(values, count, mean, batches),
                           variance_by_correlation(values, count, mean));
    return (Estimate){mean, variance * inflation, (int)batches - 1};
}

// The probability that |t| is below sqrt(freedom) * tan(angle), by its finite series.
static double probability_within(double angle, int freedom) {
    bool odd = freedom % 2;
    double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (int power = odd; power < freedom - 1; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_quantile(double tail, int freedom) {
    freedom = freedom < MOST_FREEDOM ? freedom : MOST_FREEDOM;
    double low = 0;
    double high = M_PI_2;
    for (int step = 0; step < 40; step++) {
        double middle = (low + high) / 2;
        *(probability_within(middle, freedom) < 1 - 2 * tail ? &low : &high) = middle;
    }
    return sqrt(freedom) * tan(low);
}
