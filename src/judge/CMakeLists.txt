smallptcl_layer(judge USES core)
