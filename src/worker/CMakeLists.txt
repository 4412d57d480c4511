smallptcl_layer(worker USES device)
