smallptcl_layer(program USES core)
