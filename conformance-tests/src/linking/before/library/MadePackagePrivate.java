package library;

public class MadePackagePrivate { public static void call() {} }
