module shop {
    requires stock;

    uses stock.api.Carrier;
}
