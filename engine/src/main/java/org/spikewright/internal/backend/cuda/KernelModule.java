package org.spikewright.internal.backend.cuda;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUjitInputType;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.driver.JITOptions;

/**
 * PTX that the driver compiles, or finds in its cache on disk. Compiling takes up to a second, so each module has a
 * thread of its own, and set-up goes on until it needs one of the kernels.
 */
final class KernelModule {
    private final Context context;
    private final CompletableFuture<CUmodule> loaded;

    private KernelModule(Context context, Consumer<CUmodule> load) {
        this.context = context;
        loaded = CompletableFuture.supplyAsync(
                () -> {
                    context.enter();
                    CUmodule module = new CUmodule();
                    load.accept(module);
                    return module;
                },
                task -> new Thread(task, "spikewright-compiler").start());
    }

    /**
     * Compiles PTX as a whole program, as the step kernels were tuned. Meanwhile the driver holds up other calls.
     *
     * @param doing what a failure was doing, such as "compiling the kernels"
     */
    static KernelModule whole(Context context, Supplier<String> ptx, String doing) {
        return new KernelModule(
                context, module -> Driver.check(JCudaDriver.cuModuleLoadData(module, terminated(ptx.get())), doing));
    }

    /** Compiles PTX through the driver's linker, which holds up nothing. It gives other machine code. */
    static KernelModule linked(Context context, Supplier<String> ptx, String doing) {
        return new KernelModule(context, module -> link(module, terminated(ptx.get()), doing));
    }

    private static void link(CUmodule module, byte[] ptx, String doing) {
        // JCuda would stop the garbage collector for as long as the driver held an array.
        ByteBuffer text = ByteBuffer.allocateDirect(ptx.length).put(ptx);
        JITOptions options = new JITOptions();
        CUlinkState linker = new CUlinkState();
        Driver.check(JCudaDriver.cuLinkCreate(options, linker), doing);
        try {
            Driver.check(
                    JCudaDriver.cuLinkAddData(
                            linker, CUjitInputType.CU_JIT_INPUT_PTX, Pointer.to(text), ptx.length, "kernels", options),
                    doing);
            Pointer image = new Pointer();
            Driver.check(JCudaDriver.cuLinkComplete(linker, image, new long[1]), doing);
            Driver.check(JCudaDriver.cuModuleLoadDataEx(module, image, 0, new int[0], Pointer.to(new int[0])), doing);
        } finally {
            JCudaDriver.cuLinkDestroy(linker);
        }
    }

    /** The driver wants a terminating zero. */
    private static byte[] terminated(String ptx) {
        return (ptx + "\0").getBytes(StandardCharsets.UTF_8);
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
