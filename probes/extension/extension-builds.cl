// @rule What an advertised extension or feature adds to OpenCL C builds and links.
// @family NAME ; PARAMETERS ; CALL ; NEEDS
// @member clock-of-device ; ; clock_read_device() + clock_read_hilo_device().x ;
// @+ cl_khr_kernel_clock __opencl_c_kernel_clock_scope_device
// @full-member clock-of-sub-group ; ; clock_read_sub_group() ;
// @+ cl_khr_kernel_clock __opencl_c_kernel_clock_scope_sub_group
// @full-member pipes ; , read_only pipe int from, write_only pipe int to ;
// @+ read_pipe(from, &x) + write_pipe(to, &x) + get_pipe_num_packets(to) ; __opencl_c_pipes
// @full-member device-enqueue ; ; enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT,
// @+ ndrange_1D(1), ^{ }) ; __opencl_c_device_enqueue
// @full-member bfloat16 ; ; intel_convert_as_bfloat16_float(intel_convert_bfloat16_as_ushort(x
// @+ * 1.f)) ;
// @+ cl_intel_bfloat16_conversions
// @full-member all-devices ; ; atomic_fetch_add_explicit((global atomic_int*)out, x,
// @+ memory_order_relaxed, memory_scope_all_svm_devices) ; __opencl_c_atomic_scope_all_devices
// @needs $NEEDS
// @launch probe(out) global 1
// @expect out int 1
kernel void only_built(global int* out, int x $PARAMETERS) { *out = $CALL; }
kernel void probe(global int* out) { *out = 1; }
