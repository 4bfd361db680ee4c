module stock {
    exports stock.api;
}
