package org.spikewright.internal.backend.cuda;

import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUfunction;

/** Device memory and kernels that a piece of set-up needs, and that closing gives back. */
final class Temporaries implements AutoCloseable {
    private final Gpu gpu;
    private final List<Buffer> buffers = new ArrayList<>();
    private final List<KernelModule> modules = new ArrayList<>();

    Temporaries(Gpu gpu) {
        this.gpu = gpu;
    }

    Buffer add(Buffer buffer) {
        buffers.add(buffer);
        return buffer;
    }

    /** Lets one of them outlive the set-up. */
    Buffer keep(Buffer buffer) {
        buffers.removeIf(each -> each.address() == buffer.address());
        return buffer;
    }

    Buffer holding(float[] values) {
        return add(gpu.holding(values));
    }

    Buffer holding(double[] values) {
        return holding(Pointer.to(values), 2L * values.length);
    }

    Buffer holding(long[] values) {
        return holding(Pointer.to(values), 2L * values.length);
    }

    private Buffer holding(Pointer values, long words) {
        Buffer buffer = add(gpu.allocate(words));
        gpu.upload(buffer, 0, values, words);
        return buffer;
    }

    CUfunction compile(String ptx, String kernel) {
        KernelModule module = gpu.compile(() -> ptx);
        modules.add(module);
        return module.kernel(kernel);
    }

    @Override
    public void close() {
        buffers.forEach(gpu::free);
        modules.forEach(gpu::unload);
    }
}
