module courier {
    requires stock;

    provides stock.api.Carrier with
            courier.Bicycle;
}
