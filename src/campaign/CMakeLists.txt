smallptcl_layer(campaign USES worker oracle judge)
