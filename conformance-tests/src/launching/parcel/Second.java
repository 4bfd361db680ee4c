package parcel;

class Second {}
