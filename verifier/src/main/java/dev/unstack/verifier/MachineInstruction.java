package dev.unstack.verifier;

/**
 * One instruction of any machine, with what the manual's page on counting charges for it.
 *
 * @param method the method whose code it is in, such as {@code org.example.Demo.sum(I)J}
 * @param pc its offset in bytecode, or its index in any other code
 * @param mnemonic the name of its opcode
 * @param text the whole of it, as listings show it
 * @param kind {@code move}, {@code constant}, {@code arithmetic}, {@code memory}, {@code branch} or {@code call}
 * @param origin the method whose bytecode it came from, which is another where it was inlined
 * @param bytes its size
 * @param fetchedBytes the bytes that are read to execute it, which are fewer for a switch
 * @param frameReads the values that it takes from the frame
 * @param frameWrites the values that it puts there, unless it throws
 */
public record MachineInstruction(
        String method,
        int pc,
        String mnemonic,
        String text,
        String kind,
        String origin,
        int bytes,
        int fetchedBytes,
        int frameReads,
        int frameWrites) {}
