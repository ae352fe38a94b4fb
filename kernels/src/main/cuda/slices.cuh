// Sorts a connection's synapses for rings.cuh: within a row by the slice of their target, and then as they were.
#pragma once
#include "common.cuh"

// A thread for each row and slice.
extern "C" __global__ void sliceRows(Slicing s) {
    u64 item = threadInGrid(), row = item / s.slices;
    if (row > s.rows || (row == s.rows && item % s.slices > 0)) return;
    const u32* segment = s.segmentStart + row * s.span;
    u32 start = segment[0];
    if (row == s.rows) {
        s.starts[item] = start;
        return;
    }
    int index = item % s.slices, first = index * s.stride;
    auto firstInSlice = [&](int lag) {
        u32 low = segment[lag];
        for (u32 high = segment[lag + 1]; low < high;) {
            u32 middle = low + (high - low) / 2;
            if (s.post[middle] < first) low = middle + 1;
            else high = middle;
        }
        return low;
    };
    for (int lag = 0; lag < s.span; lag++) start += firstInSlice(lag) - segment[lag];
    s.starts[item] = start;
    u32 to = start;
    for (int lag = 0; lag < s.span; lag++) {
        for (u32 from = firstInSlice(lag); from < segment[lag + 1] && s.post[from] - first < s.stride; from++, to++) {
            u32 synapse = (u32)lag << s.placeBits | (s.post[from] - first);
            if (s.placeBits < 16) ((u16*)s.synapses)[to] = synapse;
            else s.synapses[to] = synapse;
            if (s.weights) s.slicedWeights[to] = s.weights[from];
        }
    }
    int tile = row / 32;
    if (to > start && tile < __ldcg(&s.reach[index].first)) atomicMin(&s.reach[index].first, tile);
    if (to > start && tile >= __ldcg(&s.reach[index].end)) atomicMax(&s.reach[index].end, tile + 1);
}
