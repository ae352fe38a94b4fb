// How the spikes that a block of rings.cuh has heard of reach its sums. Every thread looks up one spike at a time, and
// several threads then share that run of synapses.
#pragma once
#include "slice.cuh"

// Some synapses of one spike onto the slice.
struct Run {
    u32 first, count;
    u32 about;  // how many steps the spike is old << 16 | its inlet
};

__device__ inline Run runOf(int inlet, u32 neuron, u32 age) {
    const u32* start = inlets[inlet].starts + ((u64)neuron * (u32)slice.count + (u32)slice.index);
    u32 first = __ldcg(start);
    return {first, __ldcg(start + 1) - first, age << 16 | inlet};
}

// Only synapses onto built-in neurons come in half words, so the loop for types alone is spared the choice.
__device__ inline bool inHalfWords(const Inlet& in) { return BUILT_IN_NEURONS && in.placeBits < 16; }

__device__ inline const u16* halfWords(const Inlet& in) { return (const u16*)in.synapses; }

// The synapses that a thread has in flight at once.
constexpr int BURST = 4;

// Does every so-many-th synapse of a run from its first on, up to BURST of them. Arrivals before `now` are left out, and
// with `arrived` those of `now` too.
__device__ inline void serve(u32 first, int count, u32 about, u32 lanes, u32 now, bool arrived) {
    const Inlet& in = inlets[about & 255];
    const u32* synapses = in.synapses + first;
    const float* weights = in.weights;
    Ring ring = in.ring;
    float oneWeight = in.oneWeight, gain = in.gain, countsPerUnit = in.countsPerUnit;
    int firstAhead = in.minDelaySteps - (int)(about >> 16);
    u32 synapse[BURST];
    bool has[BURST];
    // One choice for the whole burst, so that no load has to wait for another.
    bool packed = inHalfWords(in);
    if (packed) {
#pragma unroll
        for (int k = 0; k < BURST; k++) {
            if ((int)(k * lanes) < count) synapse[k] = __ldcg(halfWords(in) + first + k * lanes);
        }
    }
#pragma unroll
    for (int k = 0; k < BURST; k++) {
        has[k] = (int)(k * lanes) < count;
        if (has[k] && !packed) synapse[k] = __ldcg(synapses + k * lanes);
    }
    if (!weights && in.span == 1 && firstAhead >= (int)arrived && firstAhead <= ring.mask) {
        // All bring the same to the same step.
        u64 amount = __float2ll_rn(oneWeight * gain * countsPerUnit);
        u32 slot = nearAddress(ring, now + firstAhead);
#pragma unroll
        for (int k = 0; k < BURST; k++) {
            if (has[k]) addNear(slot + 8 * synapse[k], amount);
        }
        return;
    }
    u32 placeBits = BUILT_IN_NEURONS ? in.placeBits : 16, placeMask = (1 << placeBits) - 1;
    float weight[BURST];
#pragma unroll
    for (int k = 0; k < BURST; k++) weight[k] = has[k] && weights ? __ldcg(weights + first + k * lanes) : oneWeight;
#pragma unroll
    for (int k = 0; k < BURST; k++) {
        int ahead = firstAhead + (int)(synapse[k] >> placeBits);
        if (!has[k] || ahead < (int)arrived) continue;
        u64 amount = __float2ll_rn(weight[k] * gain * countsPerUnit);
        if (ahead <= ring.mask) addNear(nearAddress(ring, now + ahead) + 8 * (synapse[k] & placeMask), amount);
        else addTo(farSum(in.channel, now + ahead, synapse[k] & placeMask), amount);
    }
}

__device__ inline void prefetch(const void* address) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(__cvta_generic_to_global(address)));
}

// Long runs differ much in length, so they are cut into pieces, which the whole block shares out. Short ones stay in their warp.
constexpr int LONG_LANE_BITS = 3, LONG_LANES = 1 << LONG_LANE_BITS, PIECE = BURST * LONG_LANES, PIECE_ROOM = 512;
__shared__ uint2 pieces[PIECE_ROOM];
// Two counts take turns, so that one can be cleared without a barrier of its own.
__shared__ u32 pieceCounts[2];

struct Courier {
    int turn;

    __device__ static bool sharesInBlock() { return slice.laneBits == LONG_LANE_BITS; }

    // Starts to fetch a run, and queues as much of a long one as there is room for.
    __device__ void take(Run& run) const {
        if (run.count == 0) return;
        const Inlet& in = inlets[run.about & 255];
        if (!sharesInBlock()) return inHalfWords(in) ? prefetch(halfWords(in) + run.first) : prefetch(in.synapses + run.first);
        u32 at = atomicAdd(&pieceCounts[turn], (run.count + PIECE - 1) / PIECE);
#pragma unroll 1
        for (; run.count > 0 && at < PIECE_ROOM; at++) {
            u32 count = min(run.count, PIECE);
            if (inHalfWords(in)) prefetch(halfWords(in) + run.first + count - 1);
            else prefetch(in.synapses + run.first + count - 1);
            if (in.weights) prefetch(in.weights + run.first + count - 1);
            pieces[at] = make_uint2(run.first, run.about | count << 8);
            run.first += count;
            run.count -= count;
        }
    }

    __device__ static void deliverInWarp(const Run& run, u32 now, bool arrived) {
        u32 bits = slice.laneBits, lanes = 1 << bits, lane = threadIdx.x & (lanes - 1);
        if (!__any_sync(ALL_LANES, run.count)) return;
#pragma unroll 1
        for (u32 owner = threadIdx.x % 32 >> bits; owner < 32; owner += 32 >> bits) {
            u32 first = __shfl_sync(ALL_LANES, run.first, owner) + lane, about = __shfl_sync(ALL_LANES, run.about, owner);
#pragma unroll 1
            for (int left = __shfl_sync(ALL_LANES, run.count, owner) - lane; left > 0; left -= BURST * lanes) {
                serve(first, left, about, lanes, now, arrived);
                first += BURST * lanes;
            }
        }
    }

    // For the whole block, after each thread has taken a run. Returns whether it is to be called again.
    __device__ bool deliver(Run& run, bool hasMore, u32 now, bool arrived) {
        if (!sharesInBlock()) {
            deliverInWarp(run, now, arrived);
            return __any_sync(ALL_LANES, hasMore);
        }
        while (true) {
            bool more = __syncthreads_or(hasMore);
            u32 count = pieceCounts[turn], lane = threadIdx.x % LONG_LANES;
            turn ^= 1;
            if (threadIdx.x == 0) pieceCounts[turn] = 0;
#pragma unroll 1
            for (u32 at = threadIdx.x / LONG_LANES; at < min(count, PIECE_ROOM); at += blockDim.x / LONG_LANES) {
                uint2 piece = pieces[at];
                serve(piece.x + lane, (piece.y >> 8 & 255) - lane, piece.y, LONG_LANES, now, arrived);
            }
            __syncthreads();
            if (count <= PIECE_ROOM) return more;
            take(run);
        }
    }

    // For the whole block. Delivers an inlet's spikes with the latest so many stamps up to `now`.
    __device__ void deliverHistory(int inlet, u32 now, int stamps, u32 historyMask, bool arrived) {
        const Inlet& in = inlets[inlet];
        if (stamps == 0) return;
        Range reach = in.reach[slice.index];
        u32 tiles = max(0, reach.end - reach.first), words = tiles * min(stamps, in.minDelaySteps + in.span);
        // The last threads come first, as they have no mail to read.
        u32 next = blockDim.x - 1 - threadIdx.x, spikes = 0, age, tile;
        for (bool more = words > 0; more;) {
            for (; !spikes && next < words; next += blockDim.x) {
                age = next / tiles;
                tile = reach.first + next % tiles;
                spikes = __ldcg(in.spikes + (u64)((now - age) & historyMask) * in.spikeStride + tile);
            }
            Run run = spikes ? runOf(inlet, 32 * tile + __ffs(spikes) - 1, age) : Run{};
            spikes &= spikes - 1;
            take(run);
            more = deliver(run, spikes || next < words, now, arrived);
        }
    }
};
