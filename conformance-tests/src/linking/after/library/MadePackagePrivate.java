package library;

class MadePackagePrivate { public static void call() {} }
