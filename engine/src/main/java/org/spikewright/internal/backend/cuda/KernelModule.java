package org.spikewright.internal.backend.cuda;

import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/**
 * PTX that the driver compiles, or finds in its cache on disk. Compiling takes up to a second, so each module has a
 * thread of its own, and set-up goes on until it needs one of the kernels.
 */
final class KernelModule {
    private final Context context;
    private final CompletableFuture<CUmodule> loaded;

    /** Takes what a failure was doing, such as "compiling the kernels". */
    KernelModule(Context context, Supplier<String> ptx, String doing) {
        this.context = context;
        loaded = CompletableFuture.supplyAsync(
                () -> load(context, ptx.get(), doing), task -> new Thread(task, "spikewright-compiler").start());
    }

    private static CUmodule load(Context context, String ptx, String doing) {
        context.enter();
        CUmodule module = new CUmodule();
        // The driver wants a terminating zero.
        Driver.check(JCudaDriver.cuModuleLoadData(module, (ptx + "\0").getBytes(StandardCharsets.UTF_8)), doing);
        return module;
    }

    /** Waits for the compiler, and throws what it threw. */
    CUfunction kernel(String name) {
        CUmodule module = Futures.result(loaded);
        context.enter();
        CUfunction function = new CUfunction();
        Driver.check(JCudaDriver.cuModuleGetFunction(function, module, name), "loading the kernels");
        return function;
    }

    boolean hasFailed() {
        return loaded.isCompletedExceptionally();
    }

    /** Waits for the compiler, which cannot be stopped and must not outlive its context or the process. */
    void await() {
        loaded.handle((module, failure) -> true).join();
    }

    /** Its kernels must have ended. */
    void unload() {
        await();
        if (!hasFailed()) {
            JCudaDriver.cuModuleUnload(loaded.join());
        }
    }
}
